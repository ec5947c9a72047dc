# On Debian and Ubuntu each target installs the system packages that it lacks.
# NO_INSTALL=1 turns that off.
NEED := bash .ci/install-packages

.PHONY: help demo test test-nocgo test-wine test-web test-browser test-site race race-quick lint view web bench ebitengine dist clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: ## Draw a light-mapped scene with a skinned figure into out/demo.png
	@$(NEED) gl
	@mkdir -p out
	go run ./examples/demo -o out/demo.png

test: ## Run the Go tests, and the scripts in testdata on both renderers
	@$(NEED) gl window test
	go test -timeout 30m ./...
	go -C examples/ebitengine test ./...
	go run ./cmd/cascade9 test --backend both testdata

test-nocgo: ## Run the tests that depend on cgo being off, and the library's on 32 bits
	@$(NEED) gl window test
	CGO_ENABLED=0 go test ./glbackend/internal/glapi/... ./glbackend/internal/glcontext ./glbackend/headless ./glbackend/window ./cmd/cascade9
	CGO_ENABLED=0 go test -tags nogl -run WithoutOpenGL ./cmd/cascade9
	CGO_ENABLED=0 go -C examples/ebitengine test ./...
	CGO_ENABLED=0 go run ./cmd/cascade9 test --backend gl testdata
	go test -tags puregl ./glbackend
	CGO_ENABLED=0 GOARCH=386 go test -timeout 30m ./caps/... ./d3d9/... ./internal/... ./shadergen/... ./shaders/... ./skin/... ./glbackend/headless

test-wine: ## Play scripts with the Windows build on OpenGL under Wine; SCRIPTS names their folders
	@$(NEED) wine
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -trimpath -o bin/ ./cmd/cascade9
	bash .ci/wine bin/cascade9.exe test --backend gl $(or $(SCRIPTS),testdata)

test-web: ## Play the scripts in SCRIPTS (testdata) in headless Chromium, on WebGL 2
	@$(NEED) gl web
	@bash .ci/test-web $(ARGS) $(or $(SCRIPTS),testdata)

test-browser: ## Run the Go tests of the canvas and of WebGL in headless Chromium
	@$(NEED) gl web
	bash .ci/test-web --go

test-site: ## Drive the playground, the demos and the game in headless Chromium; screenshots go to out/shots
	@$(NEED) gl web
	go test -tags browser -timeout 30m ./internal/site $(ARGS) -args -site "$(CURDIR)/out/web" -shots "$(CURDIR)/out/shots"

race-quick: ## Run the tests of the packages that start goroutines under the race detector
	@$(NEED) gl window test
	go test -race -timeout 30m ./d3d9/ref/... ./glbackend/headless $(addprefix ./glbackend/internal/,engine record programcache glcontext)
	go test -race -run 'Background|Compiling|WarmUp' ./glbackend

race: ## Run the Go tests under the race detector
	@$(NEED) gl window test
	go test -race -timeout 30m ./...

lint: ## Check formatting, vet, staticcheck, generated code and that every platform compiles
	@$(NEED) gl window
	bash .ci/lint

view: ## Open the viewer; ARGS names a demo, a model or a script
	@$(NEED) gl window
	go run ./cmd/cascade9-view $(ARGS)

web: ## Build the playground, the demos and the game in out/web, and serve them on localhost
	go run ./internal/site $(ARGS)

bench: ## Run the benchmarks and print a table
	@$(NEED) gl
	go run ./glbackend/internal/bench $(ARGS)

ebitengine: ## Run the Ebitengine example
	@$(NEED) gl window
	CGO_ENABLED=0 go -C examples/ebitengine run . $(ARGS)

dist: ## Build archives for Linux, Windows and macOS in dist; VERSION names them, VIEWER=1 adds the viewer
	@$(NEED) dist $(if $(VIEWER),gl window mingw)
	bash .ci/dist $(VERSION)

clean: ## Remove what the other targets wrote
	rm -rf bin dist out
