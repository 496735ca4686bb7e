module queens

go 1.21
