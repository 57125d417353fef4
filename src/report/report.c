#include "report/report.h"

#include "base/durable.h"
#include "base/folder_lock.h"
#include "report/game_section.h"
#include "report/sentences.h"

static const char *const TERMS[] = {
    "G(n) is the Grundy value of a heap of n tokens.  A table of N heaps holds G(0) to G(N-1).",
    "The period is the least p, and the preperiod then the least m, such that G(n+p) = G(n) for "
    "every n from m on.",
    "The class and the mask say which heaps are rare.  Count the bits that G(n) shares with the "
    "mask.  Under a value class, heap n is rare if that count is even.  Under a position class, it "
    "is rare if the count has the parity of n-s, where a move that splits a heap takes s tokens.  "
    "Heap 0 counts like any other.",
    "The depth is how large the smaller part of a split must be allowed to be, for each heap to "
    "have an option of every value below its own.",
    "Cousins are games that provably have one sequence of values, begun at different heaps.",
    "The checks are made by octab-verify, which shares no code with the engine.  Level "
    "\"invariants\" checks the stored hashes and counts the figures again.  Level \"rare\" also "
    "recomputes, from the definition, each rare heap past the last published limit that the table "
    "passed.  Level \"sample\" adds random heaps.  Level \"full\" recomputes every heap, and only "
    "it proves a period, or that no rare heap was missed.",
    "A gate is a check that compares the table with published figures.  A run goes past a "
    "published limit only if they match.",
    "The digest is a hash of all the values of a table.",
    "What we know of others' work comes from octab's catalogue, published.yaml, which says where "
    "each source was read.  \"At second hand\" means that we read it as someone else quotes it.",
    NULL};

static void put_contents(struct document *document, const struct report_contents *contents) {
  const char *parts[] = {contents->games ? "Overview" : NULL, contents->games ? "Games" : NULL,
                         contents->atlas.count ? "Atlas" : NULL, "Terms"};
  document_paragraph(document, "Written by octab " OCTAB_VERSION);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    if (!parts[i]) continue;
    document_text(document, " · ");
    document_link_to_heading(document, parts[i]);
  }
}

static void put_news(struct document *document, const struct report_contents *contents,
                     const struct literature *atlas_known) {
  document_heading(document, 2, "What is new");
  bool any = contents->atlas.count;
  for (size_t i = 0; i < contents->games; i++)
    any |= sentences_write_news(document, &contents->game[i]);
  if (contents->atlas.count) sentences_write_atlas(document, contents->atlas, atlas_known);
  if (!any) document_paragraph(document, "We claim nothing new for these tables.");
  for (size_t i = 0; i < contents->games; i++)
    if (contents->game[i].record.failed)
      document_warning(document, "The table of %s FAILED a check.",
                       contents->game[i].summary.game.name);
}

/* What is published on each game of the atlas; or NULL.  It lies in the catalogue's pool. */
static struct literature *look_up_atlas(const struct report_contents *contents,
                                        struct failure *failure) {
  struct atlas_lines atlas = contents->atlas;
  struct literature *known =
      pool_take(contents->catalogue.pool, atlas.count * sizeof *known, failure);
  for (size_t i = 0; known && i < atlas.count; i++)
    if (!literature_find(&known[i], &contents->catalogue, &atlas.line[i].summary.game, failure))
      return NULL;
  return known;
}

static bool put_all(struct document *document, const char *folder,
                    const struct report_contents *contents, struct failure *failure) {
  const struct literature *atlas_known = look_up_atlas(contents, failure);
  if (!atlas_known) return false;
  document_begin(document, "Grundy values of octal games");
  put_contents(document, contents);
  put_news(document, contents, atlas_known);
  if (contents->games) {
    overview_write_games(document, contents);
    document_heading(document, 2, "Games");
  }
  for (size_t i = 0; i < contents->games; i++)
    if (!game_section_write(document, folder, &contents->game[i], contents->games == 1, failure))
      return false;
  if (contents->atlas.count) overview_write_atlas(document, contents, atlas_known);
  document_heading(document, 2, "Terms");
  for (const char *const *term = TERMS; *term; term++) document_item(document, "%s", *term);
  document_end(document);
  return !document->out_of_memory || fail(failure, STATUS_RESOURCES, "out of memory");
}

static bool begin(struct durable *file, const char *folder, const char *name,
                  struct failure *failure) {
  char path[PATH_MAX];
  return path_join(path, folder, name, failure) && durable_begin(file, path, failure);
}

static bool finish(struct durable *file, bool complete, struct failure *failure) {
  if (complete) return durable_commit(file, failure);
  durable_abandon(file);
  return false;
}

static bool write_both(const char *folder, const struct report_contents *contents,
                       struct failure *failure) {
  struct durable html, markdown;
  if (!begin(&html, folder, "report.html", failure)) return false;
  if (!begin(&markdown, folder, "report.md", failure)) return finish(&html, false, failure);
  struct document document = {.html = html.stream, .markdown = markdown.stream};
  bool complete = put_all(&document, folder, contents, failure);
  return finish(&html, finish(&markdown, complete, failure), failure);
}

bool report_write(const char *folder, const struct report_contents *contents,
                  struct failure *failure) {
  struct folder_lock lock;
  if (!folder_lock_take(&lock, folder, (struct stop){0}, failure)) return false;
  bool done = write_both(folder, contents, failure);
  folder_lock_give_back(&lock);
  return done;
}
