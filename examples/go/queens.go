// Calls libnqueens through cgo: go run .
package main

// #cgo pkg-config: nqueens
// #include <nqueens.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"runtime"
	"strings"
	"unsafe"
)

// call keeps the goroutine on its thread, because the last error belongs to the thread.
func call(function func() C.nqueens_status) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if function() != C.NQUEENS_OK {
		return errors.New(C.GoString(C.nqueens_last_error()))
	}
	return nil
}

func boards(n int) ([][]string, error) {
	var size C.int
	result, errno := C.solveNQueens(C.int(n), &size)
	if result == nil {
		return nil, fmt.Errorf("solveNQueens: %w", errno)
	}
	defer C.freeNQueens(result) // C.free would leak every row.
	all := make([][]string, size)
	for i, rows := range unsafe.Slice(result, size) {
		for _, row := range unsafe.Slice(rows, n) {
			all[i] = append(all[i], C.GoString(row))
		}
	}
	return all, nil
}

// forEachSolution reuses the columns that it passes to visit.
func forEachSolution(solver *C.nqueens_solver, visit func(columns []byte)) error {
	var iter *C.nqueens_iter
	if err := call(func() C.nqueens_status { return C.nqueens_iter_new(solver, &iter) }); err != nil {
		return err
	}
	defer C.nqueens_iter_free(iter)
	n := int(C.nqueens_size(solver))
	batch := make([]byte, 1024*n)
	for {
		var solutions C.size_t
		err := call(func() C.nqueens_status {
			return C.nqueens_iter_next(iter, (*C.uint8_t)(&batch[0]), C.size_t(len(batch)), &solutions)
		})
		if err != nil || solutions == 0 {
			return err
		}
		for i := 0; i < int(solutions); i++ {
			visit(batch[i*n : (i+1)*n])
		}
	}
}

func run() error {
	small, err := boards(4)
	if err != nil {
		return err
	}
	for _, board := range small {
		fmt.Println(strings.Join(board, " "))
	}

	var solver *C.nqueens_solver
	if err := call(func() C.nqueens_status { return C.nqueens_solver_new(12, &solver) }); err != nil {
		return err
	}
	defer C.nqueens_solver_free(solver)
	var count C.uint64_t
	if err := call(func() C.nqueens_status { return C.nqueens_count(solver, &count) }); err != nil {
		return err
	}
	fmt.Println("counted", count)

	streamed, inCorner := 0, 0
	err = forEachSolution(solver, func(columns []byte) {
		streamed++
		if columns[0] == 0 {
			inCorner++
		}
	})
	if err == nil {
		fmt.Printf("streamed %d, %d from the corner\n", streamed, inCorner)
	}
	return err
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
