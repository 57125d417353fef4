#include "results/outline_file.h"

#include <inttypes.h>

#include "base/json.h"

/* A table of numbers, which the file has row after row in one array. */
struct part {
  const char *key;
  size_t offset, rows_offset, across, most_rows;
};

#define PART(key, array, rows, across, most_rows) \
  { key, offsetof(struct outline, array), offsetof(struct outline, rows), across, most_rows }

static const struct part PARTS[] = {
    PART("columns", column, columns, sizeof(struct column) / sizeof(uint64_t), COLUMNS + 3),
    PART("bars", bar, bars, 2, BARS),
    PART("rare", listed, listed_count, 2, LISTED_RARE),
    PART("values", value, values, 1, FEW_HEAPS),
    {0}};

void outline_write(const struct outline *outline, const struct summary *summary, FILE *out) {
  (void)fprintf(out,
                "{\"schema\": 1, \"digest\": \"%s\", \"from\": %" PRIu64
                ", \"mask\": \"0x%x\", \"window\": %s",
                summary->digest, outline->old_limit, outline->class.mask,
                outline->window ? "true" : "false");
  for (const struct part *part = PARTS; part->key; part++) {
    const uint64_t *number = (const uint64_t *)((const char *)outline + part->offset);
    unsigned rows = *(const unsigned *)((const char *)outline + part->rows_offset);
    (void)fprintf(out, ",\n\"%s\": [", part->key);
    for (size_t i = 0; i < rows * part->across; i++)
      (void)fprintf(out, "%s%" PRIu64, i ? "," : "", number[i]);
    (void)fputc(']', out);
  }
  (void)fputs("}\n", out);
}

void outline_from_json(struct outline *outline, const struct summary *summary, const json_t *json) {
  outline_start(outline, summary);
  bool fits = text_is(json, "digest", summary->digest) &&
              get_count(json, "from") == outline->old_limit &&
              text_is(json, "mask", figure_text(summary->figure, FIGURE_MASK).text);
  if (fits) outline->window = json_is_true(json_object_get(json, "window"));
  for (const struct part *part = PARTS; fits && part->key; part++) {
    const json_t *numbers = json_object_get(json, part->key);
    size_t rows = json_array_size(numbers) / part->across;
    fits = rows <= part->most_rows;
    *(unsigned *)((char *)outline + part->rows_offset) = (unsigned)rows;
    for (size_t i = 0; fits && i < rows * part->across; i++)
      ((uint64_t *)((char *)outline + part->offset))[i] =
          (uint64_t)json_integer_value(json_array_get(numbers, i));
  }
  if (!fits || !outline->columns) outline_start(outline, summary);
}
