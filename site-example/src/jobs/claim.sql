-- A worker claims one due job (ADR-0009). If it dies, the lease runs out and another takes over.
UPDATE jobs
SET leased_until = now() + interval '2 minutes', attempt = attempt + 1
WHERE id = (
    SELECT id FROM jobs
    WHERE run_at <= now() AND leased_until < now()
    ORDER BY run_at
    FOR UPDATE SKIP LOCKED
    LIMIT 1
)
RETURNING id, kind, payload, attempt;
