dmsg hello
// louder
