// Webrun runs a Go program that was built for GOOS=js in headless Chromium, as if it were a
// command: it has arguments, output and an exit status, and can read this machine's files.
//
//	webrun program.wasm [argument ...]
//	GOOS=js GOARCH=wasm go test -exec /path/to/webrun ./package
//
// With SWIFTSHADER=1 the browser draws with SwiftShader. A test can drive the browser through the
// page's function devtools(method, paramsAsJSON), which promises the answer as JSON.
package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/cascade9/cascade9/internal/chromium"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("webrun: ")
	if len(os.Args) < 2 {
		log.Fatal("usage: webrun program.wasm [argument ...]")
	}
	status, err := run(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

func run(args []string) (status int, err error) {
	if _, err := os.Stat(args[0]); err != nil {
		return 0, err
	}
	folder, err := os.Getwd()
	if err != nil {
		return 0, err
	}
	options := chromium.Options{SwiftShader: os.Getenv("SWIFTSHADER") != "", OnConsole: new(console).print}
	browser, err := chromium.Start(options)
	if err != nil {
		return 0, err
	}
	defer browser.Close()
	site, err := newSite(args[0], browser)
	if err != nil {
		return 0, err
	}
	secret := "/" + rand.Text() // so that no other user of this machine can read files through the server
	server := httptest.NewServer(http.StripPrefix(secret, site))
	defer server.Close()
	if err := browser.Navigate(server.URL + secret + "/"); err != nil {
		return 0, err
	}
	call, err := json.Marshal([]any{args, folder})
	if err != nil {
		return 0, err
	}
	err = browser.Eval(fmt.Sprintf("runProgram(...%s)", call), &status)
	return status, err
}

// console knows the program's output and its end by how page.html marks them.
type console struct{ exited bool }

func (c *console) print(level, text string) {
	switch {
	case c.exited || level == "debug" && text == "exit":
		c.exited = true // a timer that is left would add an error after the program's last line
	case level == "debug" && strings.HasPrefix(text, "1"):
		fmt.Print(text[1:])
	case level == "debug" && strings.HasPrefix(text, "2"):
		fmt.Fprint(os.Stderr, text[1:])
	case strings.Contains(text, "CONTEXT_LOST_WEBGL") || strings.Contains(text, "GPU stall"):
		// Every device that is closed, or read, causes these.
	default:
		fmt.Fprintf(os.Stderr, "browser %s: %s\n", level, text)
	}
}
