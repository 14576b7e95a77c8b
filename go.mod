module seqlens

go 1.26.0
