-----BEGIN MQSIG MAYO1 SIGNATURE-----
Parameters: rainbow level=128 field=16 vinegar=12 layers=6,6

PtFcm8kStu/j9TLw
-----END MQSIG MAYO1 SIGNATURE-----
