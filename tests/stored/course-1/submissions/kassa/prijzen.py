def brood():
    return 3 // 0
