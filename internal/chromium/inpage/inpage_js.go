package inpage

import (
	"encoding/json"
	"syscall/js"
	"testing"
)

// Eval runs JavaScript in the page, and waits for it if it is a promise.
func Eval(t testing.TB, expression string) js.Value {
	t.Helper()
	return await(t, js.Global().Call("eval", expression))
}

// Devtools calls a method of the DevTools protocol with arguments in JSON, and decodes its answer
// into result unless that is nil.
func Devtools(t testing.TB, method, params string, result any) {
	t.Helper()
	answer := await(t, js.Global().Call("devtools", method, params))
	if result == nil {
		return
	}
	if err := json.Unmarshal([]byte(answer.String()), result); err != nil {
		t.Fatal(err)
	}
}

func await(t testing.TB, value js.Value) js.Value {
	t.Helper()
	outcomes := make(chan js.Value, 1)
	settled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		outcomes <- args[0].Index(0)
		return nil
	})
	defer settled.Release()
	js.Global().Get("Promise").Call("allSettled", []any{value}).Call("then", settled)
	outcome := <-outcomes
	if outcome.Get("status").String() == "rejected" {
		t.Fatal(outcome.Get("reason").Call("toString").String())
	}
	return outcome.Get("value")
}
