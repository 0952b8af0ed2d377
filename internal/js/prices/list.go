package prices

import (
	"maps"
	"strings"
)

// What the built-ins cost. Fixed costs are in nanoseconds. testdata/calibration holds them to Chromium.

var (
	// For an element of an array.
	bulk     = rate{0.1, 0.005} // moved or filled in bulk
	shifted  = rate{0.2, 0.05}
	compared = rate{0.1, 0.02}
	copied   = rate{2, 0.15}
	visited  = rate{8, 0.5} // by a callback, whose statements cost time too
	joined   = rate{30, 1}
	// For a comparison in a sort.
	sorted      = rate{15, 1}
	sortedTyped = rate{6, 1}
	// For a character.
	scanned      = rate{0.05, 0.002}
	converted    = rate{0.5, 0.03}
	matched      = rate{2, 0.3}
	parsed       = rate{4, 0.4}
	written      = rate{3, 0.3}
	compiledText = rate{10, 1}
	// For a key.
	property = rate{40, 2}
	hashed   = rate{30, 2}
	// For 64 bits of a BigInt.
	digit = rate{1, 0.05}
)

const matchCost = 25

type priceList = map[string]price

// expand makes a list from one whose keys each hold several names.
func expand(groups priceList) priceList {
	list := priceList{}
	for names, p := range groups {
		for name := range strings.FieldsSeq(names) {
			list[name] = p
		}
	}
	return list
}

var (
	listPrices = expand(priceList{
		"indexOf includes":                      {5, compared, searchedList},
		"lastIndexOf":                           {5, compared, searchedBack},
		"forEach map filter reduce reduceRight": {5, visited, ofThis},
		"join toString":                         {20, joined, ofThis},
		"reverse copyWithin":                    {5, shifted, ofThis},
	})
	arrayPrices = with(listPrices, priceList{
		"push":                                   {3, copied, arguments},
		"shift":                                  {fixed: 20},
		"unshift":                                {20, rate{shifted.nanoseconds, 0}, ofThis},
		"splice":                                 {30, shifted, spliced},
		"fill":                                   {10, copied, filled},
		"slice concat toReversed toSpliced with": {15, copied, ofResult},
		"flat flatMap":                           {30, joined, ofResult},
		"sort toSorted":                          {40, sorted, comparisonsOfAny},
		"toString":                               {}, // which calls join
	})
	typedArrayPrices = with(listPrices, priceList{
		"fill":                  {10, rate{0.2, 0.03}, filled},
		"set":                   {10, bulk, ofArgument},
		"slice toReversed with": {40, bulk, ofResult},
		"subarray":              {fixed: 30},
		"sort toSorted":         {40, sortedTyped, comparisons},
		"toString":              {},
	})
	arrayStaticPrices = expand(priceList{"from": {30, rate{20, 1}, ofResult}})

	collectionPrices = expand(priceList{
		"get has delete": {fixed: 15},
		"set add":        {fixed: 35},
		"forEach":        {5, visited, ofThis},
		"union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom": {40, hashed, ofThis},
	})
	mathPrices = expand(priceList{
		"sqrt":   {fixed: 2},
		"random": {fixed: 5},
		"sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow cbrt hypot": {fixed: 15},
	})
	bigIntPrices = expand(priceList{"toString": {30, joined, ofResult}})

	// eagerPrices is for the objects that every engine builds.
	eagerPrices = map[string]priceList{
		"Array":           arrayStaticPrices,
		"Array.prototype": arrayPrices,
		"String":          expand(priceList{"fromCharCode fromCodePoint": {5, copied, arguments}}),
		"String.prototype": expand(priceList{
			"indexOf includes":    {8, scanned, searched},
			"lastIndexOf":         {8, converted, searchedBack},
			"startsWith endsWith": {8, converted, ofArgument},
			"slice substring substr trim trimStart trimEnd concat":                  {fixed: 12},
			"repeat padStart padEnd":                                                {20, scanned, ofResult},
			"toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase normalize": {20, converted, ofThis},
			"localeCompare": {40, rate{0, converted.statements}, ofBoth},
			"replace replaceAll split match matchAll search": {2 * matchCost, matched, replaced},
		}),
		"Number.prototype": expand(priceList{"toString": {fixed: 30}, "toFixed toPrecision toExponential": {fixed: 120}}),
		"JSON":             {"parse": {100, parsed, ofArgument}, "stringify": {60, written, ofResult}},
		"Object": expand(priceList{
			"keys getOwnPropertyNames":                             {10, rate{5, 0.5}, ofResult},
			"values entries fromEntries getOwnPropertyDescriptors": {20, property, ofResult},
			"assign":                {20, property, ofSources},
			"freeze seal groupBy":   {20, rate{5, 1}, ofArgument},
			"create defineProperty": {fixed: 40},
		}),
	}
)

func with(base, more priceList) priceList {
	list := maps.Clone(base)
	maps.Copy(list, expand(more))
	return list
}
