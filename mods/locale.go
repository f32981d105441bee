package mods

func (l *loader) readLocales([]*mod) {}
