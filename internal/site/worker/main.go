//go:build js

// Worker offers package playground to static/worker.js, which runs it off the page's thread.
package main

import (
	"syscall/js"

	"github.com/cascade9/cascade9/internal/site/playground"
)

func main() {
	p := playground.New()
	js.Global().Set("addFile", js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, bytes := args[0], args[1]
		data := make([]byte, bytes.Length())
		js.CopyBytesToGo(data, bytes)
		p.AddFile(name.String(), data)
		return nil
	}))
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(p.Answer([]byte(args[0].String())))
	}))
	select {}
}
