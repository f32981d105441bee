package geojson

import (
	"regexp"
	"slices"
	"strconv"
)

var (
	// planeCRS finds the words for a plane in well-known text, and in the names that
	// web maps give to pixels.
	planeCRS = regexp.MustCompile(`(?i)proj(ected)?cr?s|local_cs|engcrs|engineering|cartesian|pixel|\bsimple\b|\+units=(m|km|ft|us-ft)\b|\+proj=([a-km-z]|laea|lcc)`)
	// crsCode finds a register's number: EPSG:3857, urn:ogc:def:crs:EPSG:6.6:3857,
	// .../EPSG/0/3857, or {"type": "EPSG", "properties": {"code": 3857}}.
	crsCode = regexp.MustCompile(`(?is)(?:epsg|esri|wkid|code).*?\b(\d{4,6})\b`)
	// globeCRS finds well-known text for degrees, which holds the numbers of its parts too.
	globeCRS = regexp.MustCompile(`(?i)geo[gd]cr?s`)
)

// planeCodes are the runs of EPSG and Esri numbers that stand for projected systems. The
// registers mix both kinds elsewhere, and there the coordinates decide.
var planeCodes = [][2]int{
	{2000, 3816}, {3825, 3857}, {3907, 3997}, {4087, 4088}, {5069, 5072}, {5105, 5130}, {5167, 5188}, {5513, 5514},
	{6328, 6348}, {6350, 6356}, {6366, 6372}, {6393, 6637}, {6669, 6692}, {6931, 6933}, {7845, 7859}, {8857, 8859},
	{20135, 32766}, {53001, 54099}, {102001, 103999}, {404000, 404000}, {900913, 900913},
}

// namesPlane reports whether a "crs" member, in any of the forms that tools write,
// is known to mean coordinates on a plane.
func namesPlane(crs value) bool {
	if planeCRS.MatchString(crs.text) {
		return true
	}
	match := crsCode.FindStringSubmatch(crs.text)
	if match == nil || globeCRS.MatchString(crs.text) {
		return false
	}
	code, _ := strconv.Atoi(match[1]) // It is at most six digits.
	return slices.ContainsFunc(planeCodes, func(run [2]int) bool { return run[0] <= code && code <= run[1] })
}

// inDegrees reports whether the coordinates are longitudes and latitudes. They must look
// so, whatever crs says, since tools write the name for degrees on a map that has no system.
func inDegrees(outlines []outline, crs value) bool {
	// A world may run on past 180 to keep a country whole, but not far.
	const widest = 450
	low, high := bounds(outlines)
	return low.x >= -360.1 && high.x <= 360.1 && high.x-low.x <= widest && low.y >= -90.1 && high.y <= 90.1 && !namesPlane(crs)
}
