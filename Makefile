# The front door. CMake does the building; each target first installs the packages that it lacks.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE OPTIONS,TARGET)
# The folder would remember the assertions of `make test`, and `make install` would ship them.
build = cmake -S . -B $(1) -DFARWOLD_ASSERTIONS=OFF $(2) --log-level=WARNING >/dev/null && \
    cmake --build $(1) -j $(JOBS) $(3)
TESTING = -DFARWOLD_TESTS=ON -DFARWOLD_ASSERTIONS=ON

.PHONY: all demo walk studio test fuzz bench bench-studio bench-cluster model api docs pins dist dist-engines dist-windows packages install clean

# Leaves the program at build/farwold.
all:
	@sh scripts/packages build
	@$(call build,$(BUILD),,--target farwold_cli stream_chunks)

demo: all
	@mkdir -p $(BUILD)/demo
	$(BUILD)/farwold map continents --seed 13 --at 550000,722000 --step 32 --approximate -o $(BUILD)/demo/continents.png
	$(BUILD)/farwold map highlands --seed 42 --step 12 --approximate -o $(BUILD)/demo/highlands.png
	$(BUILD)/farwold map caverns --seed 7 --section 0,146,256,146 -o $(BUILD)/demo/caverns.png
	$(BUILD)/farwold map survival --step 4 --approximate -o $(BUILD)/demo/survival.png
	$(BUILD)/farwold map survival --at spawn --zoom 12 -o $(BUILD)/demo/survival-close.png
	$(BUILD)/farwold map ring -o $(BUILD)/demo/ring.png
	@echo "The maps are in $(BUILD)/demo."

# Builds and starts the game in examples/walk.
RECIPE ?= recipes/continents@2.json
SEED ?= 1
walk:
	@sh scripts/packages build walk
	@$(call build,$(BUILD),-DFARWOLD_WALK=ON,--target walk)
	@$(BUILD)/walk "$(RECIPE)" "$(SEED)"

# Builds the studio into web/dist, and serves it on loopback.
STUDIO_PORT ?= 5173
studio:
	@sh scripts/studio
	@cd web && npx vite preview --port $(STUDIO_PORT)

test:
	@sh scripts/packages build test
	@$(call build,$(BUILD),$(TESTING) $(CMAKE_OPTIONS))
	@cd $(BUILD) && ctest -j $(JOBS) --output-on-failure

# Fuzzes each of TARGETS for MINUTES. The inputs that it finds stay in build/fuzz/corpus.
TARGETS ?= json expression reply recipe edits tiled
MINUTES ?= 10
fuzz:
	@JOBS=$(JOBS) sh scripts/instrumented $(BUILD)/fuzz $(TARGETS:%=fuzz_%)
	@for target in $(TARGETS); do \
	    sh scripts/fuzz $(BUILD)/fuzz $(BUILD)/fuzz/corpus $$target -max_total_time=$$((60 * $(MINUTES))) \
	        -entropic_scale_per_exec_time=1 || exit 1; \
	done

# SCENE=text runs only the scenes whose names hold it. FASTNOISE2=prefix and QUICK_NOISE=folder say
# where those peers are.
bench: all
	@sh scripts/packages build bench
	@$(call build,$(BUILD)/benchmark,-DFARWOLD_BENCH=ON -DFARWOLD_TOOLS=OFF $(if $(FASTNOISE2),-UFastNoise2_DIR "-DFastNoise2_ROOT=$(FASTNOISE2)") \
	    $(if $(QUICK_NOISE),-UQUICK_NOISE_LIBRARY "-DQUICK_NOISE=$(QUICK_NOISE)"))
	@$(BUILD)/benchmark/bench/bench "$(SCENE)" $(BUILD)/farwold

# WebAssembly in Chromium against native SSE2, and the map's first redraw against its sharp one.
bench-studio:
	@sh scripts/packages build bench browser
	@sh scripts/studio
	@$(call build,$(BUILD)/benchmark,-DFARWOLD_BENCH=ON -DFARWOLD_TOOLS=OFF,--target native_turn)
	@cd web && NATIVE_TURN="$(abspath $(BUILD))/benchmark/bench/native_turn" npx playwright test -c bench

# What a Dask task costs, and from that, what large jobs would.
bench-cluster: all
	@sh scripts/packages python
	@python3 -m venv $(BUILD)/python && $(BUILD)/python/bin/pip install --quiet '.[dask]'
	@$(BUILD)/python/bin/python bench/cluster.py $(abspath $(BUILD))/farwold

# Sets up and serves a local language model for `farwold prompt`. See scripts/model for MODEL.
MODEL ?= ibm-granite/granite-3.3-2b-instruct
PORT ?= 8080
model:
	@sh scripts/model "$(BUILD)/model" "$(MODEL)" "$(PORT)"

# Remakes what comes from include/farwold: the C# and TypeScript declarations, and the API reference.
api:
	@sh scripts/packages test
	python3 -B scripts/generate.py

# Remakes the API reference, tables and pictures in docs/.
docs: all api
	python3 scripts/reference.py $(BUILD)/farwold $$(grep -lE '^<!-- (keys|layers)' docs/*.md)
	sh scripts/pictures $(BUILD)/farwold

# Rewrites the pinned hashes. A released world's must never change.
pins:
	@sh scripts/packages build test
	@$(call build,$(BUILD),$(TESTING),--target pinned)
	@for recipe in recipes/*.json tests/recipes/*.json; do \
	    pins=$$($(BUILD)/tests/pinned/pinned --print $$recipe) || { echo "$$pins"; exit 1; }; \
	    echo "$$pins" > tests/pinned/worlds/$$(basename $$recipe .json).txt; \
	done

dist: dist-engines dist-windows

# Leaves a zip of the program for Windows in build/dist.
dist-windows:
	@sh scripts/packages build windows
	@python3 -B scripts/dist_windows.py $(BUILD)/dist

# Leaves the engines' packages, each with the core for every desktop, in build/dist.
dist-engines:
	@sh scripts/packages dist
	@python3 -B scripts/dist.py $(BUILD)/dist

# Leaves a .deb, where there is dpkg, and a tarball in build/packages.
packages:
	@sh scripts/packages build package
	@$(call build,$(BUILD))
	@cd $(BUILD) && cpack -B packages

PREFIX ?= /usr/local
install:
	@sh scripts/packages build
	@$(call build,$(BUILD))
	@cmake --install $(BUILD) --prefix "$(PREFIX)"

clean:
	rm -rf $(BUILD)
