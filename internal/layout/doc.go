// Package layout has only tests. They hold the module to its shape: the order in which packages
// import each other, which of them need cgo, the exported API as listed in api.txt, and the
// snippets and links of the documentation.
//
// After adding to the API, rewrite the listing with
//
//	go test ./internal/layout -update
//
// A line that this removes or changes is a break for users.
package layout
