#include "catalogue/list_file.h"

#include <ctype.h>
#include <string.h>

#include "text/text.h"

enum { MOST_MEBIBYTES = 32 };

struct number {
  uint64_t value;
  size_t line;
};

struct numbers {
  const char *path;
  struct pool scratch;
  struct number *number;
  size_t count;
  size_t odd_line; /* the first that does not hold two numbers; 0 if there is none */
  struct failure *failure;
};

static bool refuse(const struct numbers *file, size_t line, const char *cause) {
  return fail(file->failure, STATUS_USAGE, "%s:%zu: %s", file->path, line, cause);
}

static bool is_header(const char *line) {
  while (*line && !isalnum((unsigned char)*line)) line++;
  return isalpha((unsigned char)*line);
}

static bool read_line(struct numbers *file, char *text, size_t line) {
  size_t before = file->count;
  for (const char *word; (word = strsep(&text, " \t,;\""));) {
    if (!*word) continue;
    uint64_t value = 0;
    struct failure cause;
    if (!count_parse(word, &value, &cause)) return refuse(file, line, cause.message);
    if (value > INT64_MAX) return refuse(file, line, "this number is too large");
    if (file->count == 2 * (size_t)MOST_RARE_HEAPS)
      return refuse(file, line, "the list is too long; the limit is 2^20");
    file->number =
        pool_grow(&file->scratch, file->number, file->count, sizeof *file->number, file->failure);
    if (!file->number) return false;
    file->number[file->count++] = (struct number){value, line};
  }
  if (!file->odd_line && file->count != before && file->count != before + 2) file->odd_line = line;
  return true;
}

static bool read_numbers(struct numbers *file) {
  struct text text;
  if (!text_load(file->path, MOST_MEBIBYTES, &file->scratch, &text, file->failure)) return false;
  if (strlen(text.bytes) < text.size)
    return refuse(file, text_line(text, strlen(text.bytes)), "this is not plain text");
  for (size_t number = 1; text.bytes; number++) {
    char *line = strsep(&text.bytes, "\n");
    line[strcspn(line, "#")] = '\0';
    if ((file->count || !is_header(line)) && !read_line(file, line, number)) return false;
  }
  return file->count || refuse(file, 1, "the file holds no numbers");
}

static bool take_histogram(struct numbers *file, struct pool *pool, struct list *list) {
  if (file->odd_line)
    return refuse(file, file->odd_line, "each line of a histogram has a value and its count");
  size_t values = 0;
  for (size_t i = 0; i < file->count; i += 2) {
    if (file->number[i].value >= VALUE_LIMIT)
      return refuse(file, file->number[i].line, "a value is at most 65,535");
    if (file->number[i].value >= values) values = file->number[i].value + 1;
  }
  bool *seen = pool_take(&file->scratch, values, file->failure);
  uint64_t *counts = pool_take(pool, values * sizeof *counts, file->failure);
  if (!seen || !counts) return false;
  for (size_t i = 0; i < file->count; i += 2) {
    uint64_t value = file->number[i].value;
    if (seen[value]) return refuse(file, file->number[i].line, "this value has a count already");
    seen[value] = true;
    counts[value] = file->number[i + 1].value;
  }
  *list = list_of(counts, values);
  return true;
}

static bool take_rare_heaps(struct numbers *file, struct pool *pool, struct list *list) {
  size_t stride = file->odd_line ? 1 : 2, count = file->count / stride;
  if (count > MOST_RARE_HEAPS)
    return refuse(file, file->number[MOST_RARE_HEAPS].line,
                  "the list is too long; the limit is 2^20");
  uint64_t *heaps = pool_take(pool, count * sizeof *heaps, file->failure);
  if (!heaps) return false;
  for (size_t i = 0; i < count; i++) {
    heaps[i] = file->number[i * stride].value;
    if (i && heaps[i] <= heaps[i - 1])
      return refuse(file, file->number[i * stride].line, "the heaps must rise");
  }
  *list = list_of(heaps, count);
  return true;
}

static bool load(const char *path, bool (*take)(struct numbers *, struct pool *, struct list *),
                 struct pool *pool, struct list *list, struct failure *failure) {
  struct numbers file = {.path = path, .failure = failure};
  bool done = read_numbers(&file) && take(&file, pool, list);
  pool_free(&file.scratch);
  return done;
}

bool histogram_load(const char *path, struct pool *pool, struct list *list,
                    struct failure *failure) {
  return load(path, take_histogram, pool, list, failure);
}

bool rare_heaps_load(const char *path, struct pool *pool, struct list *list,
                     struct failure *failure) {
  return load(path, take_rare_heaps, pool, list, failure);
}
