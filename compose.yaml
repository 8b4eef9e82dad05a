# A Fruitflip server at https://DOMAIN. docs/docker.md has the rest.
#
#     echo DOMAIN=game.example.org > .env
#     docker compose up --detach --build

name: fruitflip

services:
  game:
    build: .
    command:
      - --public-url=https://${DOMAIN:?Put DOMAIN=game.example.org, with your own name, in a file called .env}
      - --name=${DOMAIN}
      # Docker chooses Caddy's address from these. Nothing else on the network reaches the game: publish no port of it.
      - --trusted-proxy=10.0.0.0/8
      - --trusted-proxy=172.16.0.0/12
      - --trusted-proxy=192.168.0.0/16
    environment:
      FRUITFLIP_PASSWORD: ${FRUITFLIP_PASSWORD:-}
    volumes: [data:/data]
    networks: [inside]
    depends_on: [caddy] # So the game stops first, and can still tell its players that it will be back.
    init: true # As process 1, the server would ignore a SIGTERM that came while it was starting.
    stop_grace_period: 30s
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    logging: { driver: local } # This driver deletes old logs.

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    # IPv4 only. Docker would relay IPv6 from an address of its own, and those visitors would all count as one.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    networks: [inside, outside]
    restart: unless-stopped
    logging: { driver: local }

networks:
  inside: { internal: true } # The game has no way to the internet.
  outside:

volumes:
  data:
  certificates:
