# The programs find the catalogue at ../share/octab from their own folder, so only LIBDIR may move.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INSTALL ?= install
TARBALL ?= octab-$(VERSION).tar.gz

PROGRAMS := octab octab-verify octab-study
MAN_PAGES := $(wildcard man/*.1)
JOB_FILES := $(filter-out config/published.yaml,$(wildcard config/*.yaml))
SLURM_FILES := $(shell find tools/slurm -type f 2>/dev/null)
DOCS := $(wildcard docs/*.md)

# Only some shells expand the ~ in PREFIX=~/.local, and the quotes below would keep it.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
override LIBDIR := $(patsubst ~/%,$(HOME)/%,$(LIBDIR))

# Quoted, since a folder's name may hold spaces.
TO = '$(DESTDIR)$(PREFIX)'
TO_LIB = '$(DESTDIR)$(LIBDIR)'
OWN_FOLDERS = $(TO)/share/octab/jobs $(TO)/share/octab/slurm $(TO)/share/octab \
  $(TO)/share/doc/octab $(TO)/include/octab

.PHONY: install uninstall dist
install: all
	$(INSTALL) -d $(TO)/bin $(TO)/share/man/man1 $(TO_LIB)/pkgconfig $(OWN_FOLDERS)
	$(INSTALL) -m 755 $(addprefix $(BUILD)/,$(PROGRAMS)) $(TO)/bin
	$(INSTALL) -m 644 config/published.yaml $(TO)/share/octab
	$(INSTALL) -m 644 $(JOB_FILES) $(TO)/share/octab/jobs
	$(if $(SLURM_FILES),$(INSTALL) -m 755 $(SLURM_FILES) $(TO)/share/octab/slurm)
	$(INSTALL) -m 644 $(MAN_PAGES) $(TO)/share/man/man1
	$(INSTALL) -m 644 $(DOCS) $(TO)/share/doc/octab
	$(INSTALL) -m 644 include/octab/octab.h $(TO)/include/octab
	$(INSTALL) -m 644 $(BUILD)/liboctab.a $(BUILD)/$(SONAME) $(TO_LIB)
	ln -sf $(SONAME) $(TO_LIB)/liboctab.so
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' | sed 's/ /\\ /g' >$(TO_LIB)/pkgconfig/octab.pc
	sed -e 's|@VERSION@|$(VERSION)|' -e 's|@LIBRARIES@|$(LIBRARIES)|' make/octab.pc.in \
	  >>$(TO_LIB)/pkgconfig/octab.pc
	chmod 644 $(TO_LIB)/pkgconfig/octab.pc

installed = $(addprefix $(TO)/$(1)/,$(notdir $(2)))
uninstall:
	$(RM) $(call installed,bin,$(PROGRAMS)) $(TO)/share/octab/published.yaml \
	  $(call installed,share/octab/jobs,$(JOB_FILES)) \
	  $(call installed,share/octab/slurm,$(SLURM_FILES)) \
	  $(call installed,share/man/man1,$(MAN_PAGES)) $(call installed,share/doc/octab,$(DOCS)) \
	  $(TO)/include/octab/octab.h \
	  $(addprefix $(TO_LIB)/,liboctab.a liboctab.so $(SONAME) pkgconfig/octab.pc)
	rmdir $(OWN_FOLDERS) 2>/dev/null || true

# The tarball's make/commit names the commit, as that of `git archive` does.
dist:
	mkdir -p $(BUILD)/dist/make && tools/commit >$(BUILD)/dist/make/commit
	tar --create --gzip --file '$(TARBALL)' --owner 0 --group 0 --sort name \
	  --transform 's|^|octab-$(VERSION)/|S' $(wildcard Makefile README.md LICENSE* .ci .clang-* \
	  checkpoints/README.md config docs examples include make/*.* man results src tests tools verify) \
	  --directory $(BUILD)/dist make/commit
