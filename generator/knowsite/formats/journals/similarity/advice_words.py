"""The words by which advice is recognised and turned round. All but the negations are English."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Each phrase is read as the word that follows it.
PHRASES = {
    r"do not (?:forget|fail|hesitate) to|never (?:forget|fail|hesitate) to": "always",
    r"not only|not just|make sure|be sure": "always",
    r"not (?:safe|good|worth|recommended|needed|necessary|work|help)": "bad",
    r"ma[dk]es? no difference|anti-?pattern": "pointless",
    r"immer|toujours|siempre|sempre": "",
    r"there is no need (?:to|for)|no need (?:to|for)|need not|no longer|dont": "not",
    r"cannot|ca not|wo not": "not",  # "n't" has become " not"
    r"instead of|rather than|in place of|as opposed to": "insteadof",
    r"turn(?:s|ed|ing)? off|switch(?:es|ed|ing)? off": "disable",
    r"turn(?:s|ed|ing)? on|switch(?:es|ed|ing)? on": "enable",
    r"refrain from|stay away from|move away from|get rid of": "avoid",
    r"out of|outside of": "outside",
    r"inside|within": "in",
    r"guard(?: \w+){0,3} against|protect(?: \w+){0,3} against": "prevent",
    r"first|beforehand": "sooner",
    r"afterwards?|last": "later",
    r"by hand": "manually",
    r"one (?:after another|by one|at a time)|serially": "sequentially",
    r"in parallel": "concurrently",
    r"non-": "non",
}
NEGATIONS = _set("not never no nothing nor neither")
# Wherever one of these stands, it turns its whole clause round.
OTHER_NEGATIONS = re.compile(
    r"\b(?:nicht|nie(?:mals)?|kein(?:e[nmr]?)?|jamais|pas|nunca|não|не|никогда не)\b"
    "|不要|不得|不能|不应|不可|禁止|避免|切勿|请勿|不|ない|ません|避け"
)
# Verbs that advise against their object.
AGAINST = _set(
    "avoid avoided stop stopped skip skipped omit remove removed delete drop dropped disable "
    "disabled prevent block forbid ban refuse reject eliminate abandon revert reverted"
)
# Verbs that add nothing to their object.
FOR = _set(
    "use used keep leave let allow enable enabled add added prefer favour favor choose make do "
    "set give put have try ensure consider apply adopt"
)
# Outside a title, only a known verb opens a command: "Month ends" and "Focus traps" do not.
VERBS = _set("""
    accept access add alert allocate answer append ask assert assume attach automate await back
    batch benchmark bind build bump bundle cache call cancel cap catch change check clean clear
    clone close collect combine commit compare compile compress compute configure convert copy
    create debounce declare decrease default defer define deploy derive describe document
    duplicate edit emit encode encrypt enforce escape exclude exit expand expect expose extract
    fail fake fetch fill filter find finish fix flush follow format freeze generate grant group
    guard handle hash hide hoist hold ignore implement import include increase index initialise
    initialize inject inline insert install invalidate isolate iterate join label limit load lock
    log look lower mark mask measure memoise memoize merge migrate minimise minimize mock monitor
    move name normalise normalize open order page paginate pair parallelise parallelize parse pass
    pick pin place poll pool precompute prefetch process profile publish pull push query queue
    raise read rebase record redact reduce refresh release reload rely rename render renew repeat
    report request require reset resolve restart restore retry return reuse review rewrite roll
    rotate route run sanitise sanitize save scan schedule search seek select send separate serve
    share ship show sign sort specify split squash start store stream swallow switch take test
    throttle throw track trap treat trust turn update upgrade validate verify wait watch wrap
    write
""")
# These name a problem, and advise nothing about it.
TOPICS = _set("optimise optimize improve investigate refactor debug speed tune understand beware")
SWAPS = _set("replace replaced swap swapped")  # the old thing `with` the new
PREFERENCES = _set("prefer favour favor choose chose")  # the new thing `over` or `to` the old
MODALS = _set("should must shall ought")
FILLERS = _set("always and or then just only please also so but instead now never not no do")
CONDITIONS = _set("when whenever if unless because since while until although where which that")
PREPOSITIONS = _set("in on at for with by to from as into per through during across via of")
# A clause that opens with one of these, or holds one of the next, tells what is, not what to do.
SUBJECTS = _set(
    "a an the we i it its this that these those they their our my you your there each every one "
    "two three some many most all any both anyone nobody everyone people what"
)
AUXILIARIES = _set("is are was were has have had does did can could may might will would made")
NOT_A_VERB = re.compile(
    r"(?:ing|(?<!e)ed|(?<![su])s|al|ic|ive|ous|(?<!it)ion|ity|ness|(?<!p)(?<!re)ly|^.)$"
)
# What stands before one of these is blamed.
HARMS = _set("""
    bad wrong harmful dangerous unsafe useless pointless unnecessary needless overkill mistake
    mistakes waste wastes wasted worse slow slower slows slowed delayed hurt hurts break breaks
    broke fail fails failed cause causes caused hide hides hid lose loses leak leaks leaked
    backfired corrupts corrupted flaky
""")
PREFIXES = ("un", "non", "in", "im", "dis", "de", "a")  # as in `unpinned`, `nonroot`, `async`
# Any word on the left of a bar is opposed to any on its right.
OPPOSITES = """
    small smaller tiny|large larger big bigger huge; short shorter|long longer; few fewer|many
    more|less fewer; high higher|low lower; increase raise|decrease reduce lower
    maximise maximize|minimise minimize; early earlier sooner|late later; internal|external
    public|private; local|global remote; shallow|deep; wide broad|narrow; strict|lenient loose
    strong|weak; fast faster|slow slower; speed|slow; improve help|hurt harm worsen degrade
    good better best|bad worse worst; safe|unsafe dangerous; help work|bad
    eager eagerly|lazy lazily; static|dynamic; explicit explicitly|implicit implicitly
    manual manually|automatic automatically automate; optimistic|pessimistic
    required mandatory|optional; sequential sequentially serial|concurrent concurrently parallel
    stateful|stateless; share shared|isolate isolated; merge combine|split separate
    include|exclude; open|close; show|hide; accept|reject; allow|deny; push|pull poll
    client|server; tabs|spaces; absolute|relative; upgrade|downgrade; uppercase|lowercase
    ascending|descending; enabled|disabled; true|false; encrypted|plaintext
    batch batched|individually separately
"""
