package main

/*
#include <stdlib.h>

// With the header in sight, the C compiler refuses an export whose type differs from it.
#include "cadastre.h"

// Go has no other way to say const.
typedef const char cadastre_const_char;
*/
import "C"

import "unsafe"

var library games

//export cadastre_open
func cadastre_open(options *C.cadastre_const_char, failure **C.char) C.uint64_t {
	handle, err := library.open(copyText(options))
	if failure != nil {
		*failure = nil
		if err != nil {
			*failure = C.CString(message(err))
		}
	}
	return C.uint64_t(handle)
}

//export cadastre_call
func cadastre_call(game C.uint64_t, method, path, body *C.cadastre_const_char, status *C.int) *C.char {
	code, reply := library.call(uint64(game), copyText(method), copyText(path), copyText(body))
	if status != nil {
		*status = C.int(code)
	}
	return C.CString(unsafe.String(unsafe.SliceData(reply), len(reply)))
}

//export cadastre_free
func cadastre_free(text *C.char) {
	C.free(unsafe.Pointer(text))
}

//export cadastre_close
func cadastre_close(game C.uint64_t) {
	library.close(uint64(game))
}

func copyText(p *C.cadastre_const_char) argument {
	return argument{text: C.GoString(p), null: p == nil}
}
