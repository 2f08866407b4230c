-----BEGIN MQSIG MAYO1 CHAIN RING SIGNATURE-----
Parameters: rainbow level=128 field=16 vinegar=12 layers=6,6

4MxM2daiQGyXNjwNcGLDSsmD8ugjZD5GrPGjZO5R
-----END MQSIG MAYO1 CHAIN RING SIGNATURE-----
