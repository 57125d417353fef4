# The programs find the catalogue at ../share/octab from their own folder.
PREFIX ?= /usr/local
INSTALL ?= install
TARBALL ?= octab-$(VERSION).tar.gz

# Quoted, since a folder's name may hold spaces.
TO = '$(DESTDIR)$(PREFIX)'

.PHONY: install uninstall dist
install: all
	$(INSTALL) -D -m 755 -t $(TO)/bin $(BUILD)/octab

uninstall:
	$(RM) $(TO)/bin/octab

dist:
	tar --create --gzip --file '$(TARBALL)' --owner 0 --group 0 --sort name \
	  --transform 's|^|octab-$(VERSION)/|S' $(wildcard Makefile README.md LICENSE* .ci .clang-* \
	  config docs examples include make man results src tests tools verify)
