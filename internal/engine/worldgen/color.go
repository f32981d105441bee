package worldgen

// Hues is the number of hues in the circle, and GoldenAngle the step that spreads them best.
const (
	Hues        = 6 * 256
	GoldenAngle = 587
)

// SoftColor returns a colour of the given hue that is neither grey nor glaring.
func SoftColor(hue uint64, dice Dice) uint32 {
	high := uint32(165 + dice.At(0).Below(75))
	low := high * uint32(90+dice.At(1).Below(80)) / 256
	part := (high - low) * uint32(hue%256) / 256
	up, down := low+part, high-part
	rgb := [...][3]uint32{{high, up, low}, {down, high, low}, {low, high, up}, {low, down, high}, {up, low, high}, {high, low, down}}[hue/256]
	return rgb[0]<<16 | rgb[1]<<8 | rgb[2]
}
