module runnext.dev/twins

go 1.22
