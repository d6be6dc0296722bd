module 2048

go 1.24.0

require (
	golang.org/x/sys v0.41.0
	golang.org/x/term v0.40.0
	golang.org/x/text v0.34.0
)

require github.com/creack/pty v1.1.24
