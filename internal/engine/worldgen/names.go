package worldgen

// tongue is a style of place names: an opening, perhaps a middle, and an ending.
// Openings and middles end in a consonant, and what follows starts with a vowel.
type tongue struct{ openings, middles, endings []string }

var tongues = [...]tongue{
	{
		[]string{"Ald", "Bram", "Carl", "Dunn", "Elm", "Fald", "Gild", "Harl", "Kend", "Lind", "Marl", "Norr", "Orm", "Radd", "Stan", "Thorn", "Wend", "Yarr"},
		[]string{"er", "en", "ing", "el", "am", "or"},
		[]string{"ey", "ow", "eby", "enham", "iton", "eford", "ick", "emoor", "edale", "ock"},
	},
	{
		[]string{"Alv", "Bell", "Cast", "Dor", "Esp", "Flor", "Gal", "Lor", "Mont", "Nav", "Ost", "Pal", "Rav", "Sal", "Torr", "Val", "Ver", "Zam"},
		[]string{"ar", "en", "or", "il", "ant", "ev", "ed"},
		[]string{"a", "ia", "o", "ona", "ella", "ino", "esa", "ento", "ara", "es"},
	},
	{
		[]string{"Bel", "Brod", "Drav", "Gor", "Jas", "Kras", "Lub", "Mir", "Nov", "Ples", "Rad", "Slob", "Tver", "Vol", "Vran", "Zag", "Zel", "Zor"},
		[]string{"om", "ov", "en", "isl", "an", "od"},
		[]string{"ov", "ava", "ice", "ets", "ino", "insk", "ograd", "ek", "yn", "ovo"},
	},
	{
		[]string{"Akh", "Bas", "Dar", "Far", "Ham", "Isf", "Jal", "Kash", "Mar", "Nish", "Qal", "Rash", "Sam", "Shir", "Tab", "Yaz", "Zab", "Zar"},
		[]string{"ah", "ar", "im", "uz", "ad", "ir"},
		[]string{"an", "abad", "ir", "esh", "un", "iya", "and", "az", "ut", "ah"},
	},
	{
		[]string{"Am", "Han", "Hol", "Il", "Kal", "Kem", "Lan", "Mak", "Mor", "Nal", "Om", "Pan", "Rot", "Sum", "Tal", "Tam", "Wan", "Yor"},
		[]string{"al", "un", "ok", "im", "ar", "ot"},
		[]string{"a", "i", "u", "oa", "ani", "eki", "umi", "olo", "ai", "ea"},
	},
	{
		[]string{"Arn", "Berg", "Dal", "Eid", "Fjell", "Grim", "Hald", "Isl", "Jarn", "Kvit", "Lund", "Myr", "Nord", "Rein", "Skar", "Tors", "Ulv", "Vest"},
		[]string{"ar", "en", "ing", "ev", "ul", "est"},
		[]string{"evik", "und", "aheim", "ey", "anger", "adal", "eborg", "or", "enes", "amark"},
	},
}
