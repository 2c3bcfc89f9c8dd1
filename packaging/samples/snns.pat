SNNS pattern definition file V3.2
generated at Thu Jan 1 00:00:00 1970

No. of patterns : 4
No. of input units : 2
No. of output units : 1

0.5 0.25 0
0.5 1.75 1
1.5 0.25 1
1.5 1.75 0
