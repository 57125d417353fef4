/* Shorthand for reading and writing JSON with Jansson.  A count is a uint64_t, which Jansson holds
 * as a signed integer. */
#ifndef OCTAB_JSON_H
#define OCTAB_JSON_H

#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/maybe.h"

/* 0 if the key is absent. */
static inline uint64_t get_count(const json_t *object, const char *key) {
  return (uint64_t)json_integer_value(json_object_get(object, key));
}

/* "" if the key is absent. */
static inline const char *get_text(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static inline bool text_is(const json_t *object, const char *key, const char *text) {
  return strcmp(get_text(object, key), text) == 0;
}

static inline struct maybe get_maybe(const json_t *object, const char *key) {
  return known_if(json_is_integer(json_object_get(object, key)), get_count(object, key));
}

static inline void copy_text(const json_t *object, const char *key, char *text, size_t size) {
  (void)snprintf(text, size, "%s", get_text(object, key));
}

static inline json_t *count_json(uint64_t count) { return json_integer((json_int_t)count); }

static inline json_t *count_or_null(bool known, uint64_t count) {
  return known ? count_json(count) : json_null();
}

static inline json_t *maybe_json(struct maybe number) {
  return count_or_null(number.known, number.value);
}

static inline json_t *text_or_null(const char *text) {
  return text && *text ? json_string(text) : json_null();
}

/* To the millisecond. */
static inline json_t *seconds_json(double seconds) {
  return json_real(round(1000 * seconds) / 1000);
}

static inline void set_count(json_t *object, const char *key, uint64_t count) {
  json_object_set_new(object, key, count_json(count));
}

#endif
