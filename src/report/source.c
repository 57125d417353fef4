#include "report/source.h"

#include <string.h>

#define FLAMMENKAMP "https://wwwhomes.uni-bielefeld.de/achim/"
#define GITHUB "https://github.com/"

/* The sources that the head of the shipped catalogue explains. */
static const char *const ADDRESSES[][2] = {
    {"flam-easy", FLAMMENKAMP "easy_octal.txt"},
    {"flam-octal", FLAMMENKAMP "octal.html"},
    {"flam-2026", FLAMMENKAMP "octal.html"},
    {"flam-sparse", FLAMMENKAMP "octal_sparse.html"},
    {"flam-grundy", FLAMMENKAMP "grundy.html"},
    {"czajka", GITHUB "tczajka/octal-games"},
    {"rogalski", GITHUB "rogalski-wmii-uni-lodz-pl/octal"},
    {"grossman", GITHUB "mvr/officers"},
    {"mvr", GITHUB "mvr/officers"},
    {"nowakowski", GITHUB "tapir442/Combinatorial_Game_Theory"},
    {"explorer", GITHUB "tapir442/Combinatorial_Game_Theory"},
    {"sen-grundy", GITHUB "sen-ltd/grundys-game"}};

/* A name that is not known stays text, so no link leads where a user's file says. */
static void put_name(struct document *document, const char *name, size_t length) {
  for (size_t i = 0; i < sizeof ADDRESSES / sizeof *ADDRESSES; i++)
    if (strlen(ADDRESSES[i][0]) == length && memcmp(ADDRESSES[i][0], name, length) == 0) {
      document_link(document, ADDRESSES[i][0], ADDRESSES[i][1]);
      return;
    }
  if (length == strlen("A000000") && *name == 'A' && strspn(name + 1, "0123456789") == length - 1) {
    char address[32];
    snprintf(address, sizeof address, "https://oeis.org/%.7s", name);
    document_link(document, strrchr(address, '/') + 1, address);
  } else {
    document_text(document, "%.*s", (int)length, name);
  }
}

static void put_names(struct document *document, const char *source) {
  for (const char *name = source; *name;) {
    size_t length = strcspn(name, "+");
    put_name(document, name, length);
    if (name[length]) document_text(document, "+");
    name += length + (name[length] != 0);
  }
}

void source_write(struct document *document, const struct row *row, const char *game) {
  document_text(document, "%s%s", row->credit, *row->credit ? " (" : "");
  put_names(document, row->source);
  const char *of = *row->cousin ? row->cousin : row->game;
  if (row->second_hand) document_text(document, ", at second hand");
  if (*of && strcmp(of, game) != 0) document_text(document, ", for the cousin %s", of);
  if (*row->credit) document_text(document, ")");
}

void source_write_compared(struct document *document, const struct relative *compared) {
  document_text(document, "figures are published for %s, which has the same sequence as far as ",
                compared->game.name);
  put_names(document, compared->source);
  document_text(document, " compared them");
}
