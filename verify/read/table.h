#ifndef VERIFY_TABLE_H
#define VERIFY_TABLE_H

#include "read/foreign.h"

typedef struct {
  const char *path;
  Manifest manifest;
  int tail;  // an open file, or -1
  Foreign foreign;
} Table;
void open_table(Table *table, const char *path);
bool is_dropped(const Table *table, uint64_t from, uint64_t to);
uint64_t kept_heaps(const Table *table, uint64_t from, uint64_t to);
uint64_t segment_size(const Table *table, uint64_t segment);
void read_segment(const Table *table, uint64_t segment, uint16_t *values);
void finish_if_unread(void);

#endif
