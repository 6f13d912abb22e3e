# Installing and packaging. docs/install.md describes these targets.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASHDIR ?= $(DATADIR)/bash-completion/completions
ZSHDIR ?= $(DATADIR)/zsh/site-functions
FISHDIR ?= $(DATADIR)/fish/vendor_completions.d

VERSION = $(shell sed -n 's/^.define LM_VERSION "\(.*\)"/\1/p' src/core/result/result.h)
INSTALLER = DESTDIR='$(DESTDIR)' BINDIR='$(BINDIR)' DATADIR='$(DATADIR)' MANDIR='$(MANDIR)' BASHDIR='$(BASHDIR)' \
	ZSHDIR='$(ZSHDIR)' FISHDIR='$(FISHDIR)' scripts/install-files

.PHONY: install install-files uninstall dist deb schemas

# A staged install is for another machine, so it adds no package to this one.
install:
	@$(if $(DESTDIR),,scripts/install-deps build run)
	@$(MAKE) $(JOBS) all
	@$(MAKE) install-files

install-files:
	@$(INSTALLER) install $(BUILD)/lookmeter

uninstall:
	@$(INSTALLER) uninstall

dist:
	@git ls-files --error-unmatch install.mk >/dev/null 2>&1 || \
		{ echo "make dist packs the last commit, so it needs a Git checkout" >&2; exit 1; }
	@git diff --quiet HEAD -- . || echo "Changes that are not committed are left out." >&2
	@mkdir -p $(BUILD)
	@git archive --prefix=lookmeter-$(VERSION)/ -o $(abspath $(BUILD))/lookmeter-$(VERSION).tar.gz HEAD
	@echo "Wrote $(BUILD)/lookmeter-$(VERSION).tar.gz"

# In a copy, because dpkg-buildpackage cleans the tree that it builds and writes beside it.
deb:
	@scripts/install-deps build deb
	@rm -rf $(BUILD)/deb && mkdir -p $(BUILD)/deb/source
	@cp -a $(filter-out build node_modules out $(firstword $(subst /, ,$(BUILD))),$(wildcard *)) $(BUILD)/deb/source
	cd $(BUILD)/deb/source && env -u MAKEFLAGS -u MAKELEVEL -u BUILD dpkg-buildpackage --build=binary --no-sign
	@rm -rf $(BUILD)/deb/source
	@echo "Wrote" $(BUILD)/deb/lookmeter_*.deb

schemas:
	$(PYTHON) -B -m schemas.source schemas docs/warnings.md
