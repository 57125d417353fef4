// Digests that are claimed for the table's first heaps.  In a certificate they must wait until the
// legs have been replayed.
#include "claims/digests.h"

#include <stdlib.h>
#include <string.h>

#include "base/verdict.h"
#include "read/digest.h"

static struct Claim {
  uint64_t heaps;
  char *digest, *whose;
  struct Claim *next;
} * waiting;

static bool settle(const Table *table, uint64_t heaps, const char *digest, const char *whose) {
  char found[HEX];
  if (!table_digest(table, heaps, found)) return false;
  if (strcmp(found, digest) != 0)
    object("At " U64 " heaps the digest is %s, but %s gives %s.", heaps, found, whose, digest);
  return true;
}

void claim_digest(const Table *table, uint64_t heaps, const char *digest, const char *whose) {
  if (settle(table, heaps, digest, whose)) return;
  struct Claim *claim = allocate(1, sizeof *claim);
  *claim = (struct Claim){heaps, text("%s", digest), text("%s", whose), waiting};
  waiting = claim;
}

void name_values(const Facts *facts) {
  const Manifest *m = &facts->table->manifest;
  if (!table_digest(facts->table, facts->heaps, verdict.digest) && facts->heaps == m->heaps)
    claim_digest(facts->table, m->heaps, show_hash(m->digest, verdict.digest), "the certificate");
}

void settle_digests(const Facts *facts) {
  for (const struct Claim *claim = waiting; claim; claim = claim->next)
    if (!settle(facts->table, claim->heaps, claim->digest, claim->whose))
      note("The digest that %s gives for " U64
           " heaps was not checked: that takes every leg before, at level full.",
           claim->whose, claim->heaps);
  fail_if_objected();
  if (!*verdict.digest) table_digest(facts->table, facts->heaps, verdict.digest);
}
