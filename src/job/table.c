#include "job/table.h"

#include "results/record_json.h"

bool job_table_open(struct job_table *table, const struct job *job, struct writer_settings settings,
                    double started_at) {
  table->job = job;
  table->writer = writer_open(table->path, &job->game, settings, table->failure);
  if (!table->writer) return false;
  table->store = writer_store(table->writer);
  if (!record_load(table->store, &table->record, table->failure)) return false;
  table->facts = store_facts(table->store);
  table->saved_at = started_at;
  history_begin(&table->history, job->threads, job_kernel(job), table->facts->heaps, started_at);
  return true;
}

void job_table_close(struct job_table *table) {
  writer_close(table->writer);
  record_free(&table->record);
  history_free(&table->history);
}

bool job_table_save(struct job_table *table) {
  if (table->bad_ram)
    return fail(table->failure, STATUS_RESOURCES, "nothing is saved from faulty memory");
  history_update(&table->history, table->record.runs, table->facts->heaps);
  record_to_json(&table->record, store_record(table->store));
  if (!writer_save(table->writer, table->failure)) return false;
  table->saved_at = clock_seconds();
  return true;
}
