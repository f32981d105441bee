package slotmap

// Handle names one value of one [Map]: the generation is in the upper 32 bits
// and the slot in the lower 32. The zero Handle names nothing.
type Handle uint64

// generationShift is applied by hand wherever a handle is packed or unpacked.
// Go does not inline a plain function into generic code that is instantiated by
// a package that imports this one only indirectly.
const generationShift = 32
