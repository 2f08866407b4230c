-----BEGIN MQSIG TOY SIGNATURE-----
Parameters: hfev level=128 degree=17 n=23 delta=3 vinegar=4 iterations=2

SmjPXwM=
-----END MQSIG TOY SIGNATURE-----
