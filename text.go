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

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

// paragraph leaves out the sentences that are empty.
func paragraph(sentences ...string) string {
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}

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
	} else if system == "windows" && !strings.HasSuffix(strings.ToLower(command), ".exe") && !isAsCmdPassesIt(program) {
		command += ".exe" // 2048 would be a number
	}
	for _, arg := range args {
		command += " " + shellWord(system, arg)
	}
	return command
}

// isAsCmdPassesIt knows a relative path, such as .\2048.exe. Other shells pass a whole one.
func isAsCmdPassesIt(path string) bool {
	first, _, hasFolder := strings.Cut(path, `\`)
	return hasFolder && first != "" && !strings.Contains(first, ":")
}

func shellWord(system, text string) string {
	needsQuotes := regexp.MustCompile(`[^-_./:\pL\pN]+`)
	if system != "windows" {
		if !needsQuotes.MatchString(text) {
			return text
		}
		return "'" + strings.NewReplacer("'", `'\''`, `\`, `'\\'`).Replace(printable(text)) + "'"
	}

	// Only the odd characters get quotes: PowerShell takes a word that is all in quotes for a string.
	apostrophes := regexp.MustCompile(`['‘’‚‛]+`) // all the same to PowerShell
	names := strings.Split(text, `\`)
	for i, name := range names {
		names[i] = needsQuotes.ReplaceAllStringFunc(printable(name), func(odd string) string {
			return strings.ReplaceAll("'"+apostrophes.ReplaceAllString(odd, `'"$0"'`)+"'", "''", "")
		})
	}
	if isAsCmdPassesIt(text) { // cmd would take a / for the start of a switch
		return strings.Join(names, `\`)
	}
	return strings.Join(names, "/") // Git Bash would drop a \
}
