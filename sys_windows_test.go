package main

import (
	"os"
	"testing"
)

func TestClosedPipeIsKnown(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	if _, err := writer.WriteString("x"); !isClosedPipe(err) {
		t.Errorf("the error is %v", err)
	}
}
