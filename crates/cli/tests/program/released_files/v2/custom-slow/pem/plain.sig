-----BEGIN MQSIG CUSTOM SIGNATURE-----
Parameters: hfev level=128 degree=3 n=3 delta=0 vinegar=22 iterations=16 projection=16

wFjarMCfOkrjAAO1Ag==
-----END MQSIG CUSTOM SIGNATURE-----
