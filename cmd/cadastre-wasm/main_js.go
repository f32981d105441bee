package main

import (
	"fmt"
	"net/http"
	"os"
	"syscall/js"
)

// main hands the operations to cadastre.mjs, through the global function that its
// one argument names.
func main() {
	if len(os.Args) != 2 || js.Global().Get(os.Args[1]).Type() != js.TypeFunction {
		fmt.Fprintln(os.Stderr, "cadastre-wasm is started by cadastre.mjs")
		os.Exit(2)
	}
	t := newTable()
	js.Global().Call(os.Args[1], map[string]any{
		"open": export(t.open), "call": export(t.call), "save": export(t.save), "load": export(t.load), "close": export(t.close),
	})
	select {}
}

// outcome is the Outcome of cadastre.mjs.
type outcome struct {
	status int
	body   string
	game   int
	bytes  []byte
}

func (o outcome) value() js.Value {
	bytes := js.Global().Get("Uint8Array").New(len(o.bytes))
	js.CopyBytesToJS(bytes, o.bytes)
	return js.ValueOf(map[string]any{"status": o.status, "body": o.body, "game": o.game, "bytes": bytes})
}

// export makes a function of a request and a callback for its outcome. The work has
// a goroutine of its own, since a function that JavaScript calls must not wait for a timer.
func export(operation func(request js.Value) outcome) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() { args[1].Invoke(attempt(operation, args[0]).value()) }()
		return nil
	})
}

// attempt keeps a panic from ending the instance, and its other games with it.
func attempt(operation func(js.Value) outcome, request js.Value) (o outcome) {
	defer func() {
		if fault := recover(); fault != nil {
			o = outcome{status: http.StatusInternalServerError, body: fmt.Sprint("internal error: ", fault)}
		}
	}()
	return operation(request)
}

func bytesOf(array js.Value) []byte {
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

// filesOf reads an object that has a Uint8Array for each name.
func filesOf(object js.Value) map[string][]byte {
	names := js.Global().Get("Object").Call("keys", object)
	files := map[string][]byte{}
	for i := range names.Length() {
		name := names.Index(i).String()
		files[name] = bytesOf(object.Get(name))
	}
	return files
}
