-----BEGIN MQSIG CUSTOM SIGNATURE-----
Parameters: uov level=128 field=16 n=20 m=8 compact=true

L4MKbMOEuGmOZwMU1hjzn4G3SCbT0pBT1yU=
-----END MQSIG CUSTOM SIGNATURE-----
