package mods

func (l *loader) lint() {}
