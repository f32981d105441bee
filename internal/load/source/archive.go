package source

import (
	"archive/zip"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/cadastre-sim/cadastre/internal/load/diag"
	"github.com/cadastre-sim/cadastre/internal/text/ident"
)

const (
	// maxEntries counts files of every sort, and the folders that their paths imply.
	maxEntries = 500_000
	// Walking a path costs the square of its length.
	maxPathBytes = 1024
	maxPathParts = 32
)

var errDamaged = errors.New("this file of the zip is damaged: it does not match the size or checksum that the zip gives for it")

// archive is the mod in a zip, with any wrapping folder taken off.
type archive struct {
	files *zip.Reader
	// label is the path of the zip and its wrapping folder, or "" if it has no path.
	label string
}

// zipPath reads a file without keeping it open.
type zipPath string

func (p zipPath) ReadAt(into []byte, offset int64) (int, error) {
	file, err := os.Open(string(p))
	if err != nil {
		return 0, err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return file.ReadAt(into, offset)
}

func openZip(name string, size int64) (fs.FS, error) {
	reader, err := zip.NewReader(zipPath(name), size)
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // newArchive names such a path
		if isZipName(name) {
			return nil, errors.New("it is not a zip, or is damaged or cut short")
		}
		return nil, fmt.Errorf("it is not a folder or a zip; name the folder that holds %s", ManifestName)
	}
	return newArchive(reader, name)
}

func isZipName(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// Unzip returns the mod in fsys if that is a zip, and else fsys.
func Unzip(fsys fs.FS) (fs.FS, error) {
	switch reader := fsys.(type) {
	case *zip.Reader:
		if reader != nil {
			return newArchive(reader, "")
		}
	case *zip.ReadCloser:
		if reader != nil {
			return newArchive(&reader.Reader, "")
		}
	default:
		return fsys, nil
	}
	return nil, errors.New("the mod's zip is nil")
}

// newArchive checks the names in a zip, which its own file system would quietly
// rewrite. It unpacks nothing, and leaves reader as it was.
func newArchive(reader *zip.Reader, label string) (fs.FS, error) {
	var files []*zip.File
	isFile := map[string]bool{} // false for a folder
	for _, entry := range reader.File {
		name, err := entryName(entry)
		if err != nil {
			return nil, err
		}
		if name == "" {
			continue
		}
		for each := name; each != "."; each = path.Dir(each) {
			if file, seen := isFile[each]; file || seen && each == name {
				return nil, fmt.Errorf("the zip holds %q twice; make it again from the mod's folder", each)
			} else if seen {
				break
			}
			isFile[each] = each == name
		}
		if len(isFile) > maxEntries {
			return nil, fmt.Errorf("the zip is over the limit of %d files and folders", maxEntries)
		}
		file := *entry
		file.Name = name
		files = append(files, &file)
	}
	wrapper, err := findWrapper(files)
	if err != nil {
		return nil, err
	}
	inside := files[:0]
	for _, file := range files {
		if name, ok := strings.CutPrefix(file.Name, wrapper); ok {
			file.Name = name
			inside = append(inside, file)
		} else if isTOML(file.Name) {
			return nil, fmt.Errorf("the zip holds %q outside the mod's folder, %q; move it in", file.Name, wrapper)
		}
	}
	if label != "" && wrapper != "" {
		label += "/" + strings.TrimSuffix(wrapper, "/")
	}
	return archive{&zip.Reader{File: inside}, label}, nil
}

// entryName returns the clean slash path of a file, or "" for a folder or litter.
func entryName(entry *zip.File) (string, error) {
	written := entry.Name
	if len(written) > maxPathBytes {
		return "", fmt.Errorf("the zip's path %q is over the limit of %d bytes", diag.Head(written, diag.ExcerptBytes), maxPathBytes)
	}
	if !utf8.ValidString(written) {
		written, _ = charmap.CodePage437.NewDecoder().String(written) // the format's default, in which every byte is valid
	}
	name := strings.ReplaceAll(written, `\`, "/")
	parts := strings.Split(path.Clean(name), "/")
	switch drive := len(name) > 2 && name[1:3] == ":/"; {
	case name == "/":
		return "", nil
	case drive || path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), ".."):
		return "", fmt.Errorf("the zip's path %q leads outside the mod's folder", written)
	case len(parts) > maxPathParts:
		return "", fmt.Errorf("the zip's path %q is over the limit of %d folders deep", diag.Head(written, diag.ExcerptBytes), maxPathParts)
	case strings.HasSuffix(name, "/") || entry.Mode().IsDir() || slices.ContainsFunc(parts, hidden):
		return "", nil
	}
	return path.Clean(name), nil
}

// findWrapper returns the folder of the manifest nearest the top, as "" or "name/".
func findWrapper(files []*zip.File) (string, error) {
	var found []string
	for _, file := range files {
		folder, name := path.Split(file.Name)
		if ident.Fold(name) != ManifestName {
			continue
		}
		if len(found) == 0 || strings.Count(folder, "/") < strings.Count(found[0], "/") {
			found = []string{folder}
		} else if folder != found[0] && strings.Count(folder, "/") == strings.Count(found[0], "/") {
			found = append(found, folder)
		}
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the zip has no %s; a mod needs one, with an id and a version", ManifestName)
	case 1:
		return found[0], nil
	}
	return "", fmt.Errorf("the zip holds several mods, such as %q and %q; unpack it, or zip each alone", found[0], found[1])
}

// Open opens a file or folder. It does not follow links.
func (a archive) Open(name string) (fs.File, error) {
	file, err := a.files.Open(name)
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errors.New("the zip encrypts this file, or packs it by a method other than Deflate; make a plain zip")
	}
	if err != nil {
		return nil, damaged(err)
	}
	if info, err := file.Stat(); err == nil && !info.IsDir() {
		header, _ := info.Sys().(*zip.FileHeader)
		return zipped{file, header}, nil
	}
	return file, nil
}

// Lstat describes a file, or a link itself.
func (a archive) Lstat(name string) (fs.FileInfo, error) { return fs.Stat(a, name) }

// ReadLink returns the target of a link, which a zip keeps as its content.
func (a archive) ReadLink(name string) (string, error) {
	file, err := a.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	target, err := io.ReadAll(io.LimitReader(file, maxPathBytes+1))
	if len(target) > maxPathBytes {
		return "", fmt.Errorf("this link is over the limit of %d bytes", maxPathBytes)
	}
	return string(target), err
}

// zipped is a file of a zip, whose errors say what is wrong with it. The zip
// package stops reading at the size that the header gives.
type zipped struct {
	fs.File
	header *zip.FileHeader
}

func (z zipped) Read(into []byte) (int, error) {
	const encrypted, slack = 1, 1024
	switch {
	case z.header.Flags&encrypted != 0:
		return 0, errors.New("the zip encrypts this file; make it again with no password")
	case z.header.CompressedSize64/2 > z.header.UncompressedSize64+slack:
		// No packer does so badly, and unpacking it could take any time.
		return 0, errDamaged
	}
	n, err := z.File.Read(into)
	return n, damaged(err)
}

func damaged(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	if corrupt || errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errDamaged
	}
	return err
}
