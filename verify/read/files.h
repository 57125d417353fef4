// Reading files.  Those of a stored table are not trusted, and a run may be writing them.  Those
// that the user names may be pipes, and a signal still ends the wait for one.
#ifndef VERIFY_FILES_H
#define VERIFY_FILES_H

#include "base/memory.h"

// These four set errno when they give -1, NONE, false or NULL.
int open_file(const char *path);
uint64_t file_size(int file);
bool read_at(int file, uint64_t offset, void *bytes, size_t size);
uint8_t *read_file(const char *path, uint64_t most, uint64_t *size);

noreturn void cannot_read(const char *path);  // errno says why
noreturn void damaged(const char *path, const char *problem);

// A file that is only added to, of which a save owns the first bytes.  It is held open.
typedef struct {
  char *path;
  int file, error;  // -1, and why
} Log;
Log open_log(const char *folder, const char *name);
void close_log(const Log *log);
bool has_size(const Log *log, uint64_t size);  // or more
void require_size(const Log *log, uint64_t size);
void read_log(const Log *log, uint64_t offset, void *bytes, size_t size);

// A wrong name ends the program with `if_missing`, and trouble with a device with ERROR.
int open_input(const char *path, const char *what, Status if_missing);
// Reads fewer than `most` bytes only at the file's end.
size_t read_input(int file, const char *path, void *bytes, size_t most);

// The path of a file, given from the folder that this program lies in.
char *beside_program(const char *name);

#endif
