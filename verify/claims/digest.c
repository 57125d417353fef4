#include "claims/digest.h"

#include "search/values.h"

// The first segment whose value hash is neither listed nor replayed, or NONE.
static uint64_t first_unknown(const Table *table) {
  for (const Leg *leg = table->leg; leg < table->leg + table->legs; leg++)
    if (leg->unlisted && !leg->hashed)
      return MAX(leg->from / SEGMENT, table->manifest.unlisted.from);
  return NONE;
}

static void hash_part(void *hashes, Range part, const uint16_t *values) {
  hash_bytes(values, 2 * (part.to - part.from), (uint8_t *)hashes + part.from / SEGMENT * HASH);
}

Certainty table_digest(const Table *table, uint64_t heaps, char *hex) {
  const Manifest *m = &table->manifest;
  uint64_t count = segments_of(heaps), whole = heaps == m->heaps ? count : heaps / SEGMENT;
  uint64_t known = MIN(whole, first_unknown(table));
  if (known < whole && heaps == m->heaps) return show_hash(m->digest, hex), CLAIMED;
  bool resumes = known < whole && has_accumulators(m) && whole >= m->unlisted.to + 4;
  if (known < whole && !resumes && leg_of(table, heaps - 1)->from > known * SEGMENT) return UNKNOWN;
  uint8_t *hashes = memcpy(allocate(count, HASH), table->hashes, whole * HASH), digest[HASH];
  visit_values(table, (Range){(resumes ? whole : known) * SEGMENT, heaps}, hash_part, hashes);
  if (resumes)
    resume_digest(m, hashes, count, digest);
  else
    hash_bytes(hashes, count * HASH, digest);
  release(hashes);
  show_hash(digest, hex);
  return resumes ? CLAIMED : KNOWN;
}

static struct Claim {
  uint64_t heaps;
  char *digest, *whose;
  struct Claim *next;
} * deferred;

// False if the digest is not yet known well enough.
static bool compare_digest(const Table *table, uint64_t heaps, const char *digest,
                           const char *whose) {
  char found[HEX];
  // Below level full the table's own digest is taken on trust, as the hashes of dropped heaps are.
  if (table_digest(table, heaps, found) < (proves_first(heaps) ? KNOWN : CLAIMED)) return false;
  if (strcmp(found, digest) != 0)
    add_problem("At " U64 " heaps the digest is %s, but %s gives %s.", heaps, found, whose, digest);
  return true;
}

void claim_digest(const Table *table, uint64_t heaps, const char *digest, const char *whose) {
  if (compare_digest(table, heaps, digest, whose)) return;
  struct Claim *claim = allocate(1, sizeof *claim);
  *claim = (struct Claim){heaps, text("%s", digest), text("%s", whose), deferred};
  deferred = claim;
}

void set_verdict_digest(const Facts *facts) {
  if (table_digest(facts->table, facts->heaps, verdict.digest) != CLAIMED) return;
  const char *whose = facts->table->manifest.keep == CERTIFICATE ? "the certificate" : "the table";
  if (proves_first(facts->heaps))
    claim_digest(facts->table, facts->heaps, verdict.digest, whose);
  else
    note("The digest that %s gives for " U64
         " heaps was not checked: that takes every leg, at level full.",
         whose, facts->heaps);
}

static noreturn void cannot_check(const struct Claim *claim) {
  finish(ERROR,
         "The digest that %s gives for " U64
         " heaps cannot be checked: with unlisted hashes that takes level full on all those heaps.",
         claim->whose, claim->heaps);
}

void refuse_uncheckable_digests(void) {
  for (const struct Claim *claim = deferred; claim; claim = claim->next)
    if (!proves_first(claim->heaps)) cannot_check(claim);
}

void check_deferred_digests(const Facts *facts) {
  for (const struct Claim *claim = deferred; claim; claim = claim->next)
    if (!compare_digest(facts->table, claim->heaps, claim->digest, claim->whose))
      cannot_check(claim);
  finish_if_problems(FAILED);
  if (!*verdict.digest) table_digest(facts->table, facts->heaps, verdict.digest);
}
