CARGO  ?= cargo
LOCKED ?= --locked
N      ?= 8
OUT    := $(or $(CARGO_TARGET_DIR),$(CARGO_BUILD_TARGET_DIR),target)$(addprefix /,$(CARGO_BUILD_TARGET))/release

# The GNU names, and PREFIX and LIBDIR.
PREFIX      ?= /usr/local
prefix       = $(PREFIX)
exec_prefix  = $(prefix)
LIBDIR      ?= $(exec_prefix)/lib
libdir       = $(LIBDIR)
bindir       = $(exec_prefix)/bin
includedir   = $(prefix)/include
datarootdir  = $(prefix)/share
datadir      = $(datarootdir)
mandir       = $(datarootdir)/man
docdir       = $(datarootdir)/doc/nqueens
export CARGO LOCKED DESTDIR OUT prefix libdir bindir includedir datadir mandir docdir

export NQUEENS_LDFLAGS = $(LDFLAGS)
# Cargo would look for make's job server, which only a nested make is given.
export CARGO_MAKEFLAGS :=
# Cargo strips debug information unless its own profile has asked for it.
ifneq ($(findstring debuginfo,$(RUSTFLAGS))$(filter -g,$(RUSTFLAGS)),)
export CARGO_PROFILE_RELEASE_STRIP ?= none
endif

SYSTEM := $(or $(CARGO_BUILD_TARGET),$(shell rustc -vV 2>/dev/null | sed -n 's/^host: //p'))
ifneq ($(findstring -apple-,$(SYSTEM)),)
SHARED := libnqueens.dylib
LOADED := libnqueens.0.dylib
HERE   := @loader_path
else
SHARED := libnqueens.so
LOADED := libnqueens.so.0
HERE   := $$ORIGIN
endif
# By default Rust links musl statically, and then builds no shared library.
ifneq ($(findstring -musl,$(SYSTEM)),)
export RUSTFLAGS := $(RUSTFLAGS) -Ctarget-feature=-crt-static
endif

.PHONY: all lib run test test-all lint header abi bench fuzz notices wheel npm web install install-lib install-strip uninstall dist clean help

# What follows cargo. The last step records what is built.
define finish
ln -sf $(SHARED) "$(OUT)/$(LOADED)"
packaging/archive.sh "$(OUT)/libnqueens.a" "$(OUT)/libnqueens.a" $(SYSTEM) || \
	{ rm -f "$(OUT)/libnqueens.a"; echo "so only the shared library is built" >&2; }
packaging/notices.sh libnqueens $(SYSTEM) >"$(OUT)/NOTICES.txt.part"
mv -f "$(OUT)/NOTICES.txt.part" "$(OUT)/NOTICES.txt"
touch "$(OUT)/.built-lib" "$(OUT)/.built-$@"
endef

# $(call unless_built,TARGET) builds only if a source has changed. So an installation keeps the flags of the build before it.
SOURCES := Cargo.toml Cargo.lock build.rs src core/Cargo.toml core/src cli
unless_built = changed=$$(find $(SOURCES) -type f -newer "$(OUT)/.built-$1" 2>/dev/null) && [ -z "$$changed" ] || \
	! command -v $(CARGO) >/dev/null || $(MAKE) --no-print-directory $1

all: ## Build the libraries and the program into target/release
	$(CARGO) build --release $(LOCKED)
	$(finish)

lib: ## Build only the shared and the static library
	$(CARGO) build --release $(LOCKED) --package libnqueens --lib --no-default-features
	$(finish)

run: ## Build the libraries, and print the boards from a C program (N=8)
	+@$(call unless_built,lib)
	$(CC) $(LDFLAGS) -Iinclude examples/boards.c -L"$(OUT)" -lnqueens -Wl,-rpath,'$(HERE)' -o "$(OUT)/boards"
	"$(OUT)/boards" $(N)

test: ## Run the quick tests, which need only cargo, a C/C++ compiler and make
	$(CARGO) test $(LOCKED)

test-all: test all ## Also run the slow tests, and those that need more tools (ONLY=names)
	tests/system/run.sh $(ONLY)

lint: ## Run the formatters, linters and type checkers
	tests/system/lint.sh

header: ## Regenerate include/nqueens.h
	NQUEENS_UPDATE_HEADER=1 $(CARGO) test $(LOCKED) --test product header

abi: ## Record new exports and the ABI baseline, after adding a function
	tests/system/abi.sh record

bench: all ## Measure speed; docs/performance.md has the options
	python3 benches/run.py

fuzz: ## Fuzz each reader with cargo-fuzz (SECONDS=600 each)
	fuzz/run.sh $(SECONDS)

install: ## Install under prefix, libdir and the other GNU names, and DESTDIR. It builds first if need be
	+@$(call unless_built,all)
	packaging/install.sh install

install-lib: ## The same, without the program
	+@$(call unless_built,lib)
	packaging/install.sh install-lib

install-strip: ## Install everything, without the symbols of the program and the shared library
	STRIPPED=yes $(MAKE) --no-print-directory install

uninstall: ## Remove what install put there
	packaging/install.sh uninstall

dist: ## Write the source and binary archives and their SHA256SUMS to target/dist (for portable ones: cargo-zigbuild and ziglang, from pip)
	packaging/dist.sh

notices: ## Write target/dist/NOTICES.txt, the licences to ship, without building
	mkdir -p "$(OUT)/../dist"
	packaging/notices.sh libnqueens $(CARGO_BUILD_TARGET) >"$(OUT)/../dist/NOTICES.txt"

wheel: ## Write the Python sdist, and a wheel built from it, to target/dist (needs maturin and ziglang, from pip)
	packaging/notices.sh nqueens-python $(SYSTEM) zig >NOTICES.txt
	packaging/without-paths.sh maturin build --sdist --release $(LOCKED) --zig --compatibility manylinux2014 --out "$(OUT)/../dist"
	rm NOTICES.txt

npm: ## Write the npm tarball to target/dist (needs npm, wasm-bindgen and Rust's wasm32 target)
	bindings/js/build.sh
	rm -rf examples/web/libnqueens && cp -r "$(OUT)/../npm" examples/web/libnqueens
	cd examples/web/libnqueens && ../../../bindings/js/node_modules/.bin/esbuild worker.js --bundle --format=esm --log-level=error --outfile=bundle.js

web: npm ## Serve the example page on this machine (PORT=8000)
	python3 -m http.server --bind 127.0.0.1 --directory examples/web $(or $(PORT),8000)

clean: ## Remove what was built
	$(CARGO) clean

help: ## List these tasks
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F '|' '{ printf "%-15s%s\n", $$1, $$2 }'
