package main

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// asUTF8 decodes a file that begins with a byte-order mark, and passes any other on.
func asUTF8(file io.Reader) io.Reader {
	return transform.NewReader(file, encoding.BOMOverride(transform.Nop))
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

func parseSeed(text string) (uint64, error) { return parseNumber(text, 0, math.MaxUint64) }

func parseNumber(text string, least, most uint64) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%.30q is not a whole number from %d to %d", text, least, most)
	}
	return n, nil
}

// printable spells out all that a terminal could take for a command. Text from
// outside the program, such as a file's name, is shown only through it.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

func joinLines(lines []string) string { return strings.Join(append(lines, ""), "\n") }
func splitLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// builtByGoRun knows the folders that go run starts a program from: a temporary one, or
// one of the build cache, wherever that is.
var builtByGoRun = regexp.MustCompile(`[/\\](go-build\d+[/\\]b\d+[/\\]exe|[0-9a-f]{64}-d)[/\\][^/\\]+$`)

// commandLine is what a player types to run the program again: in sh, bash, zsh or fish, and on
// Windows in PowerShell or Git Bash.
func commandLine(system, program string, args ...string) string {
	command := shellWord(system, program)
	if builtByGoRun.MatchString(program) {
		command = "go run ."
	} else if system == "windows" && !strings.HasSuffix(strings.ToLower(command), ".exe") { // 2048 would be a number
		command += ".exe"
	}
	for _, arg := range args {
		command += " " + shellWord(system, arg)
	}
	return command
}

// shellWord quotes only parts of a word on Windows: PowerShell takes one that is all in quotes for a string.
func shellWord(system, text string) string {
	needsQuotes := regexp.MustCompile(`[^-_./:\pL\pN]+`)
	if system == "windows" {
		apostrophes := regexp.MustCompile(`['‘’‚‛]+`) // all the same to PowerShell
		return needsQuotes.ReplaceAllStringFunc(printable(strings.ReplaceAll(text, `\`, "/")), func(part string) string {
			return strings.ReplaceAll("'"+apostrophes.ReplaceAllString(part, `'"$0"'`)+"'", "''", "")
		})
	}
	if !needsQuotes.MatchString(text) {
		return text
	}
	return "'" + strings.NewReplacer("'", `'\''`, `\`, `'\\'`).Replace(printable(text)) + "'"
}
