package main

import "os"

// stateHome is ~/Library/Application Support.
func stateHome() (string, error) { return os.UserConfigDir() }
