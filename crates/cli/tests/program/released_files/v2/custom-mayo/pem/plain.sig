-----BEGIN MQSIG CUSTOM SIGNATURE-----
Parameters: mayo level=128 n=20 m=16 oil=4 vectors=4 round=3

vlP38FLTNgC70LhGfZvJ50PjB0da8mZs4xorvNgKF/5G7DJU4dyI9zY2/pxT66YX
AIBhxRjKYfVurbxTQs4Z+A==
-----END MQSIG CUSTOM SIGNATURE-----
