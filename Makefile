# On Debian and Ubuntu each target installs the system packages that it lacks.
# NO_INSTALL=1 turns that off.
NEED := bash .ci/install-packages

.PHONY: help demo test race lint view bench ebitengine dist clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: ## Draw a light-mapped scene with a skinned figure into out/demo.png
	@$(NEED) gl
	@mkdir -p out
	go run ./examples/demo -o out/demo.png

test: ## Run the Go tests, and the scripts in testdata on both renderers
	@$(NEED) gl window test
	go test -timeout 30m ./...
	go -C examples/ebitengine test ./...
	go run ./cmd/cascade9 test --backend both testdata

race: ## Run the Go tests under the race detector
	@$(NEED) gl window test
	go test -race -timeout 30m ./...

lint: ## Check formatting, vet, staticcheck, generated code and the build without cgo
	@$(NEED) gl window
	bash .ci/lint

view: ## Open the viewer; ARGS names a demo, a model or a script
	@$(NEED) gl window
	go run ./cmd/cascade9-view $(ARGS)

bench: ## Run the benchmarks and print a table
	@$(NEED) gl
	go run ./glbackend/internal/bench $(ARGS)

ebitengine: ## Run the Ebitengine example
	@$(NEED) gl window
	go -C examples/ebitengine run . $(ARGS)

dist: ## Build archives for Linux and Windows in dist; VERSION names them
	@$(NEED) gl window dist
	bash .ci/dist $(VERSION)

clean: ## Remove what the other targets wrote
	rm -rf bin dist out
