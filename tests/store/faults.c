/* Fails each call that changes the disk in turn, and kills the process at each.  The linker sends
 * the store's calls through the wrappers here. */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/durable.h"
#include "store/copy.h"
#include "tables.h"

ssize_t __real_pread(int descriptor, void *bytes, size_t size, off_t offset);
ssize_t __wrap_pread(int descriptor, void *bytes, size_t size, off_t offset);
ssize_t __real_write(int descriptor, const void *bytes, size_t size);
ssize_t __wrap_write(int descriptor, const void *bytes, size_t size);
int __wrap_fsync(int descriptor);
int __real_close(int descriptor), __wrap_close(int descriptor);
int __real_rename(const char *from, const char *to),
    __wrap_rename(const char *from, const char *to);
int __real_unlink(const char *path), __wrap_unlink(const char *path);
int __real_mkdir(const char *path, mode_t mode), __wrap_mkdir(const char *path, mode_t mode);
int __real_flock(int descriptor, int operation), __wrap_flock(int descriptor, int operation);

static struct {
  int calls_left;   /* the call that brings this to 0 is struck */
  const char *only; /* if set, calls on other files pass uncounted */
  int reads_left, read_error;
  bool kills, short_writes, no_locks, segments_elsewhere;
  char trace[4096];
} plan;

static _Thread_local int last_written = -1;

static bool strikes(const char *call, const char *path) {
  if (plan.only && !strstr(path, plan.only)) return false;
  size_t length = strlen(plan.trace);
  const char *slash = strrchr(path, '/');
  (void)snprintf(plan.trace + length, sizeof plan.trace - length, "%s %s\n", call,
                 slash ? slash + 1 : path);
  if (plan.calls_left <= 0 || --plan.calls_left > 0) return false;
  if (plan.kills) (void)raise(SIGKILL);
  errno = ENOSPC;
  return true;
}

static bool strikes_open_file(const char *call, int descriptor) {
  char link[32], path[PATH_MAX] = "";
  (void)snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && strikes(call, path);
}

ssize_t __wrap_pread(int descriptor, void *bytes, size_t size, off_t offset) {
  if (plan.reads_left <= 0 || --plan.reads_left > 0)
    return __real_pread(descriptor, bytes, size, offset);
  errno = plan.read_error;
  return -1;
}

ssize_t __wrap_write(int descriptor, const void *bytes, size_t size) {
  last_written = descriptor;
  bool half = plan.short_writes || (!plan.only && plan.calls_left == 1);
  ssize_t written = __real_write(descriptor, bytes, half ? (size + 1) / 2 : size);
  return strikes_open_file("write", descriptor) ? -1 : written;
}

/* A real sync shows only after a power cut, so the order of calls is tested in its place. */
int __wrap_fsync(int descriptor) { return strikes_open_file("fsync", descriptor) ? -1 : 0; }

int __wrap_close(int descriptor) {
  if (descriptor != last_written) return __real_close(descriptor);
  last_written = -1;
  bool struck = strikes_open_file("close", descriptor);
  return __real_close(descriptor) != 0 || struck ? -1 : 0;
}

int __wrap_rename(const char *from, const char *to) {
  errno = EXDEV;
  if (plan.segments_elsewhere && strstr(from, TABLE "/segments/") && strstr(to, "/aside/"))
    return -1;
  return strikes("rename", to) ? -1 : __real_rename(from, to);
}

int __wrap_unlink(const char *path) { return strikes("unlink", path) ? -1 : __real_unlink(path); }

int __wrap_mkdir(const char *path, mode_t mode) {
  return strikes("mkdir", path) ? -1 : __real_mkdir(path, mode);
}

int __wrap_flock(int descriptor, int operation) {
  errno = ENOSYS;
  return plan.no_locks ? -1 : __real_flock(descriptor, operation);
}

/* A change to the table in the folder "before", which leaves it with one of two sizes. */
struct change {
  enum keep keep;
  uint64_t old_heaps, new_heaps;
  bool from_damage;
};

static bool make_change(struct change change) {
  struct store *store = try_to_write(change.keep);
  if (!store) return false;
  bool done = change.new_heaps < change.old_heaps
                  ? writer_rewind(writer, change.new_heaps, &failure)
                  : grow(change.new_heaps) && writer_save(writer, &failure);
  close_table(store);
  return done;
}

/* False once `call` is past the last one that the change makes. */
static bool fail_at(struct change change, int call) {
  plan.calls_left = call;
  bool done = make_change(change), struck = plan.calls_left == 0;
  plan.calls_left = 0;
  assert_int_equal(done, !struck);
  if (!struck) return false;
  assert_int_equal(failure.status, STATUS_RESOURCES);
  assert_holds(failure.message, strerror(ENOSPC));
  assert_int_equal(count_files(TABLE "/*.tmp") + count_files(TABLE "/segments/*.tmp"), 0);
  return true;
}

static void kill_at(struct change change, int call) {
  pid_t child = fork();
  if (child == 0) {
    plan.calls_left = call;
    plan.kills = true;
    _exit(make_change(change));
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static void assert_resumes(struct change change) {
  struct store *store = open_to_write(change.keep);
  if (!change.from_damage) assert_null(strstr(notices, TABLE "/manifest"));
  if (!change.from_damage && change.new_heaps >= change.old_heaps) assert_string_equal(notices, "");
  if (store_facts(store)->heaps != change.new_heaps)
    assert_int_equal(store_facts(store)->heaps, change.old_heaps);
  uint64_t heaps = change.old_heaps > change.new_heaps ? change.old_heaps : change.new_heaps;
  assert_done(grow(heaps) && writer_save(writer, &failure));
  assert_table(store, heaps);
  assert_int_equal(count_files(TABLE "/*.tmp") + count_files(TABLE "/segments/*.tmp"), 0);
  close_table(store);
}

static void strike_every_call(struct change change, int least_calls) {
  link_tree(TABLE, "before");
  int call = 1;
  for (; fail_at(change, call); call++) {
    assert_resumes(change);
    link_tree("before", TABLE);
    kill_at(change, call);
    assert_resumes(change);
    link_tree("before", TABLE);
  }
  assert_in_range(call - 1, least_calls, 100);
  assert_saved(change.new_heaps);
}

static void a_new_table_survives_every_fault(void **state) {
  (void)state;
  assert_int_equal(mkdir(TABLE, 0777), 0);
  strike_every_call((struct change){KEEP_ALL, 0, 1000, false}, 20);
}

static void a_save_survives_every_fault(void **state) {
  (void)state;
  save_at(KEEP_ALL, 1000);
  save_at(KEEP_ALL, 2000);
  strike_every_call((struct change){KEEP_ALL, 2000, SEGMENT_HEAPS + 500, false}, 20);
}

static void a_rewind_survives_every_fault(void **state) {
  (void)state;
  save_at(KEEP_ALL, SEGMENT_HEAPS + 500);
  strike_every_call((struct change){KEEP_ALL, SEGMENT_HEAPS + 500, 700, false}, 30);
}

static void mending_survives_every_fault(void **state) {
  (void)state;
  save_at(KEEP_ALL, 1000);
  save_at(KEEP_ALL, 2000);
  forge_byte(TABLE "/manifest", 0, 'X');
  strike_every_call((struct change){KEEP_ALL, 1000, 3000, true}, 40);
}

static void mending_the_hashes_survives_every_fault(void **state) {
  (void)state;
  save_at(KEEP_ALL, SEGMENT_HEAPS);
  assert_int_equal(truncate(TABLE "/hashes", 5), 0);
  strike_every_call((struct change){KEEP_ALL, SEGMENT_HEAPS, SEGMENT_HEAPS, true}, 40);
}

/* Version 1 has the hashes of sealed segments and tail where version 3 has 184 bytes of claims. */
static void make_version_1(const char *path) {
  enum { START = 152, END = 336, TAIL_HASH = 168 };
  struct content file = load_file(path), hashes = load_file(TABLE "/hashes");
  memcpy(file.data + START, hashes.data, HASH_SIZE);
  memmove(file.data + TAIL_HASH + HASH_SIZE, file.data + END, file.size - END);
  file.size -= END - TAIL_HASH - HASH_SIZE;
  free(hashes.data);
  replace_file(path, file);
  forge_byte(path, 8, 1);
}

static void a_migration_survives_every_fault(void **state) {
  (void)state;
  save_at(KEEP_ALL, SEGMENT_HEAPS + 100);
  save_at(KEEP_ALL, SEGMENT_HEAPS + 200);
  make_version_1(TABLE "/manifest");
  make_version_1(TABLE "/manifest.previous");
  assert_int_equal(remove(TABLE "/hashes"), 0);
  assert_saved(SEGMENT_HEAPS + 200);
  strike_every_call((struct change){KEEP_ALL, SEGMENT_HEAPS + 200, SEGMENT_HEAPS + 200, false}, 30);
  assert_int_equal((uint32_t)manifest_field(TABLE, 8), 3);
}

/* False if the copy is finished before it makes that many calls. */
static bool kill_copy_at(struct store *store, int call) {
  pid_t child = fork();
  if (child == 0) {
    plan.calls_left = call;
    plan.kills = true;
    _exit(!copy_as_table(store, store_record(store), TABLE, &failure));
  }
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  return status != 0;
}

static void a_killed_copy_is_whole_or_can_be_made_again(void **state) {
  save_at(KEEP_ALL, SEGMENT_HEAPS + 500);
  link_tree(TABLE, "source");
  struct store *store = store_open("source", &failure);
  assert_done(store);
  int call = 1;
  for (tables_clear(state); kill_copy_at(store, call); call++, tables_clear(state)) {
    assert_done(store_exists(TABLE) || copy_as_table(store, store_record(store), TABLE, &failure));
    assert_saved(SEGMENT_HEAPS + 500);
  }
  assert_true(call > 20);
  close_table(store);
}

static void an_error_in_reading_moves_nothing(void **state) {
  (void)state;
  save_at(KEEP_ALL, SEGMENT_HEAPS + 100);
  save_at(KEEP_ALL, SEGMENT_HEAPS + 200);
  uint64_t before = fingerprint(TABLE);
  int read = 1;
  for (;; read++) {
    plan.reads_left = read;
    plan.read_error = read % 2 ? EIO : ENOMEM;
    struct store *store = try_to_write(KEEP_ALL);
    close_table(store);
    assert_int_equal(fingerprint(TABLE), before);
    if (plan.reads_left > 0) break;
    assert_null(store);
    assert_int_equal(failure.status, STATUS_RESOURCES);
    assert_holds(failure.message, strerror(plan.read_error));
  }
  plan.reads_left = 0;
  assert_true(read > 8);
}

static void segments_on_another_file_system_go_aside_too(void **state) {
  (void)state;
  save_at(KEEP_ALL, SEGMENT_HEAPS + 500);
  struct store *store = open_to_write(KEEP_ALL);
  plan.segments_elsewhere = true;
  assert_done(writer_rewind(writer, 700, &failure));
  plan.segments_elsewhere = false;
  close_table(store);
  assert_false(exists(TABLE "/segments/0000000000"));
  assert_done(store = store_open(TABLE "/aside/1", &failure));
  assert_values(store, 0, SEGMENT_HEAPS + 500);
  close_table(store);
}

static void a_save_syncs_in_the_order_that_a_power_cut_needs(void **state) {
  (void)state;
  save_at(KEEP_ALL, 1000);
  save_at(KEEP_ALL, 2000);
  *plan.trace = '\0';
  save_at(KEEP_ALL, SEGMENT_HEAPS + 500);
#define PLACED(name) "write " name ".tmp\nfsync " name ".tmp\nclose " name ".tmp\nrename " name "\n"
  /* clang-format off */
  assert_string_equal(plan.trace,
      PLACED("0000000000") "fsync segments\n"
      "write hashes\nfsync hashes\nclose hashes\n"
      PLACED("tail-0000000004") PLACED("manifest.previous") "fsync table\n"
      PLACED("manifest") "fsync table\n"
      "unlink tail-0000000002\n");
  /* clang-format on */
}

static void short_writes_are_finished(void **state) {
  (void)state;
  plan.short_writes = true;
  save_at(KEEP_ALL, 1000);
  plan.short_writes = false;
  assert_saved(1000);
}

/* Segments are written side by side, so a count of calls alone would strike either one.  A failure
 * shows when its write task is next needed: for segment 0 while growing, for segment 1 at the save.
 */
static void after_a_failed_write_nothing_more_is_saved(void **state) {
  (void)state;
  static const char *const segments[] = {TABLE "/segments/0000000000",
                                         TABLE "/segments/0000000001"};
  save_at(KEEP_ALL, 1000);
  for (int i = 0; i < 2; i++) {
    struct store *store = open_to_write(KEEP_ALL);
    plan.only = segments[i];
    plan.calls_left = 2;
    bool grown = grow(3 * SEGMENT_HEAPS);
    assert_int_equal(grown, i == 1);
    if (grown) assert_false(writer_save(writer, &failure));
    assert_holds(failure.message, segments[i]);
    assert_false(writer_save(writer, &failure));
    assert_holds(failure.message, "after a failed write");
    close_table(store);
    plan.only = NULL;
    assert_saved(1000);
  }
}

static void a_stream_is_written_whole_or_not_at_all(void **state) {
  (void)state;
  assert_done(durable_write("file", "old", 3, &failure));
  for (int call = 1; call <= 4; call++) { /* fsync, rename, fsync; then none */
    struct durable file;
    assert_done(durable_begin(&file, "file", &failure));
    plan.calls_left = call;
    (void)fputs("new", file.stream);
    assert_int_equal(durable_commit(&file, &failure), call == 4);
    plan.calls_left = 0;
    struct content content = load_file("file");
    assert_string_equal((char *)content.data, call < 3 ? "old" : "new");
    free(content.data);
    assert_int_equal(count_files("file*"), 1);
  }
}

/* stdio's own writes pass the wrappers by, so a real limit refuses them: the last one, or an
 * earlier one, or an earlier one whose cause has gone. */
static void a_stream_names_the_cause_of_a_failed_write(void **state) {
  (void)state;
  static const char bytes[1 << 17];
  struct rlimit usual;
  assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
  (void)signal(SIGXFSZ, SIG_IGN);
  for (int way = 0; way < 3; way++) {
    struct durable file;
    assert_done(durable_begin(&file, "limited", &failure));
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max});
    (void)fwrite(bytes, 1, way ? sizeof bytes : 20, file.stream);
    if (way == 2) (void)setrlimit(RLIMIT_FSIZE, &usual);
    bool committed = durable_commit(&file, &failure);
    (void)setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(committed);
    assert_holds(failure.message, strerror(way == 2 ? EIO : EFBIG));
    assert_int_equal(count_files("limited*"), 0);
  }
}

static void a_file_system_without_locks_is_named(void **state) {
  (void)state;
  plan.no_locks = true;
  assert_null(try_to_write(KEEP_ALL));
  plan.no_locks = false;
  assert_holds(failure.message, "locking is unsupported");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TABLE_TEST(a_new_table_survives_every_fault),
      TABLE_TEST(a_save_survives_every_fault),
      TABLE_TEST(a_rewind_survives_every_fault),
      TABLE_TEST(mending_survives_every_fault),
      TABLE_TEST(mending_the_hashes_survives_every_fault),
      TABLE_TEST(a_migration_survives_every_fault),
      TABLE_TEST(a_killed_copy_is_whole_or_can_be_made_again),
      TABLE_TEST(an_error_in_reading_moves_nothing),
      TABLE_TEST(segments_on_another_file_system_go_aside_too),
      TABLE_TEST(a_save_syncs_in_the_order_that_a_power_cut_needs),
      TABLE_TEST(short_writes_are_finished),
      TABLE_TEST(after_a_failed_write_nothing_more_is_saved),
      TABLE_TEST(a_stream_is_written_whole_or_not_at_all),
      TABLE_TEST(a_stream_names_the_cause_of_a_failed_write),
      TABLE_TEST(a_file_system_without_locks_is_named),
  };
  return cmocka_run_group_tests(tests, tables_begin, tables_end);
}
