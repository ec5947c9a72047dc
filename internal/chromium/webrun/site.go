package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/cascade9/cascade9/internal/chromium"
)

//go:embed page.html
var page string

// newSite serves the page, the program, and what page.html needs to stand in for a system.
func newSite(program string, browser *chromium.Browser) (http.Handler, error) {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("finding wasm_exec.js: %w", err)
	}
	file := func(path string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) }
	}
	site := http.NewServeMux()
	site.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, page) })
	site.Handle("GET /wasm_exec.js", file(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")))
	site.Handle("GET /program.wasm", file(program))
	site.HandleFunc("GET /stat", aboutFile(stat))
	site.HandleFunc("GET /readdir", aboutFile(readDir))
	site.HandleFunc("GET /read", aboutFile(os.ReadFile))
	site.HandleFunc("POST /devtools/{method}", func(w http.ResponseWriter, r *http.Request) {
		var params chromium.Params
		var answer json.RawMessage
		err := json.NewDecoder(r.Body).Decode(&params)
		if err == nil {
			err = browser.Call(r.PathValue("method"), params, &answer)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Write(answer)
	})
	return site, nil
}

// aboutFile gives a failure in a header, since the browser would log another status than 200.
func aboutFile(answer func(path string) ([]byte, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := answer(r.FormValue("path"))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			w.Header().Set("Errno", "ENOENT")
		case errors.Is(err, fs.ErrPermission):
			w.Header().Set("Errno", "EACCES")
		case err != nil:
			w.Header().Set("Errno", "EIO")
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Write(body)
	}
}

func stat(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	mode := int64(syscall.S_IFREG)
	if info.IsDir() {
		mode = syscall.S_IFDIR
	}
	return json.Marshal(map[string]int64{"mode": mode | int64(info.Mode().Perm()), "size": info.Size()})
}

func readDir(path string) ([]byte, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	names := []string{}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return json.Marshal(names)
}
