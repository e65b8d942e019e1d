dmsg hello
