"""Where each store can be browsed: as configured, else as its clone remembers."""

import re
from collections.abc import Mapping
from functools import cache

from knowsite.config.project import Project
from knowsite.model.repository import Repository, web_address
from knowsite.sources import ci
from knowsite.sources.git_checkout import Checkout, Checkouts
from knowsite.sources.git_remote import default_branch, remote_and_branch
from knowsite.sources.store import Store

_BRANCH_IN_EDIT_URI = re.compile(r"(?:^|/)(?:edit|blob|src|tree)/([^/?#]+)")


def find_repositories(
    project: Project, checkouts: Checkouts, stores: Mapping[str, Store]
) -> dict[str, Repository]:
    site, own = project.site, checkouts.holding(".")

    @cache
    def locate(checkout: Checkout, configured: str) -> Repository | None:
        branch = ""
        if site and checkout is own and not configured:
            configured = site.repo_url
            branch = found[1] if (found := _BRANCH_IN_EDIT_URI.search(site.edit_uri)) else ""
        remote, usual = remote_and_branch(checkout.top) if checkout.in_git else ("", "")
        url = web_address(configured or remote)
        if not url:
            return None
        usual = ci.default_branch(checkout.top) or usual
        branch = branch or usual or (checkout.in_git and default_branch(checkout.top)) or "main"
        return Repository(url, branch, checkout.top.as_posix(), project.root.as_posix())

    return {
        slug: repository
        for slug, store in stores.items()
        if (repository := locate(checkouts.holding(store.path), store.options.repo_url))
    }
