#include "explore/stored.h"

#include <string.h>
#include <unistd.h>

#include "catalogue/shipped.h"
#include "results/folder.h"
#include "results/record_json.h"

bool stored_open(struct stored_table *table, const char *folder, struct failure *failure) {
  *table = (struct stored_table){.store = store_open(folder, failure)};
  if (!table->store) return advise_on_table(folder, failure);
  table->facts = store_facts(table->store);
  return record_load(table->store, &table->record, failure);
}

bool stored_open_sound(struct stored_table *table, const char *folder, struct failure *failure) {
  return stored_open(table, folder, failure) &&
         record_is_sound(&table->record, table->facts->folder, failure);
}

void stored_close(struct stored_table *table) {
  record_free(&table->record);
  store_close(table->store);
}

bool advise_on_path(const char *path, struct failure *failure) {
  struct failure cause = *failure, ignored;
  char shipped[PATH_MAX];
  if (cause.status != STATUS_USAGE || strncmp(path, "results/", strlen("results/")) != 0 ||
      access(path, F_OK) == 0 || !shipped_find(path, shipped, &ignored))
    return false;
  return fail(failure, STATUS_USAGE, "%s.  There is no %s here, but octab ships it as %s",
              cause.message, path, shipped);
}

bool advise_on_table(const char *folder, struct failure *failure) {
  struct failure cause = *failure;
  if (cause.status != STATUS_USAGE || !is_results_folder(folder) ||
      results_have(folder, "certificate"))
    return advise_on_path(folder, failure);
  return fail(failure, STATUS_USAGE,
              "%s.  %s has figures but no values; 'octab certify TABLE --output %s/certificate' "
              "adds them",
              cause.message, folder, folder);
}
