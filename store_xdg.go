//go:build unix && !darwin

package main

import (
	"os"
	"path/filepath"
)

func stateHome() (string, error) {
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}
