# A thin front to CMake. Each target first installs the packages that it lacks.

BUILD ?= build
ARGS ?=
CMAKE_FLAGS ?=
PREFIX ?= /usr/local

.PHONY: all server web install package run test browser-tools test-web test-sanitized test-threads fuzz soak lint format bench bench-web gallery clean

# $(call compile,FOLDER,CMAKE FLAGS,TARGETS)
define compile
	@cmake -S . -B $(1) -G Ninja --log-level=WARNING $(CMAKE_FLAGS) $(2) >/dev/null
	@cmake --build $(1) --target $(3)
endef

all:
	@scripts/install-packages build
	$(call compile,$(BUILD),,fray fray-server fray_static fray_shared fray_dynamics_static fray_dynamics_shared)

server:
	@scripts/install-packages server
	$(call compile,$(BUILD)-server,-DFRAY_SERVER_ONLY=ON,fray-server)

web:
	@scripts/install-packages build wasm
	@scripts/build-web $(BUILD)

install: all
	@cmake --install $(BUILD) --prefix "$(PREFIX)"

package: all web
	@scripts/install-packages package
	@scripts/package $(BUILD)

run: all
	@$(BUILD)/fray $(ARGS)

test:
	@scripts/install-packages build test
	$(call compile,$(BUILD),,all)
	@scripts/run-tests $(BUILD)

browser-tools: all web
	@scripts/install-packages test package web browser
	@npm --prefix tests/web ci --silent --ignore-scripts

test-web: browser-tools
	@tests/web/gltf.sh "$(abspath $(BUILD))/fray"
	@tests/web/package.sh $(BUILD)
	@FRAY_BUILD=$(BUILD) node --test --test-concurrency=1 --test-reporter=spec tests/web/*.test.js

test-sanitized:
	@scripts/install-packages build test
	$(call compile,$(BUILD)-sanitized,-DFRAY_SANITIZE=ON,all)
	@scripts/run-tests $(BUILD)-sanitized

# Mesa and PulseAudio are kept from starting threads, since ThreadSanitizer cannot see how theirs synchronise.
test-threads:
	@scripts/install-packages build test
	$(call compile,$(BUILD)-threads,-DFRAY_SANITIZE_THREADS=ON,threaded_tests)
	@LP_NUM_THREADS=0 ALSOFT_DRIVERS=null TSAN_OPTIONS=halt_on_error=1 scripts/run-tests $(BUILD)-threads --label-regex threads

FUZZ_SECONDS ?= 6
fuzz:
	@scripts/install-packages build fuzz
	$(call compile,$(BUILD)-fuzz,-DFRAY_FUZZ=ON -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++,all)
	@scripts/fuzz $(BUILD)-fuzz $(FUZZ_SECONDS)

soak:
	@scripts/install-packages build test
	$(call compile,$(BUILD),,all)
	@FRAY_SOAK=1 scripts/run-tests $(BUILD) --label-regex soak
	@$(MAKE) --no-print-directory browser-tools
	@FRAY_BUILD=$(BUILD) node tests/web/tour.js
	@$(MAKE) --no-print-directory fuzz FUZZ_SECONDS=40

lint:
	@scripts/install-packages build test lint web
	@npm --prefix tests/web ci --silent --ignore-scripts
	$(call compile,$(BUILD),,fray_client)
	@scripts/lint $(BUILD)

format:
	@scripts/install-packages lint
	@find src include tests examples -regex '.*\.\(c\|h\|cpp\)' -exec clang-format -i {} +

bench: all
	@$(BUILD)/fray bench $(addprefix --map ,$(wildcard ../shared/data/maps/Title.vxl.gz)) $(ARGS)

bench-web: browser-tools
	@FRAY_BUILD=$(BUILD) node tests/web/measure.js $(ARGS)

gallery: all
	@scripts/install-packages gallery
	@scripts/gallery $(BUILD) $(ARGS)

clean:
	rm -rf $(BUILD) $(BUILD)-server $(BUILD)-sanitized $(BUILD)-threads $(BUILD)-fuzz
