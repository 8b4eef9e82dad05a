"""The tunnel: another program that carries visitors from the internet to a listener on loopback."""
